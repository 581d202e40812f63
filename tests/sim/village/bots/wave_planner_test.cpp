#include "sim/village/bots/wave_planner.hpp"

#include <vector>

#include <gmock/gmock.h>

#include "sim/village/bots/bots.hpp"
#include "sim/village/bots/trial.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/rules/apply.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

constexpr TowerKindId kPlain{0};
constexpr TowerKindId kOther{1};

/// A game with no hero and coins for one tower. Its two kinds of tower are alike but for the first being a
/// little stronger, so the second is bought only for what a test gives it.
class WavePlanning : public testing::Test {
protected:
    WavePlanning() {
        use_map(test::draw_map({"1>>>>>>>>>>v", "...........v", "H<<<<<<<<<<<"}));
        game.hero.exists = false;
        game.settings.upgrades = UpgradeRule::tower;
        game.enemies = {{.name = "a", .hp = kOneHp * 100, .speed = tiles_per_second(1), .damage = kOneHp}};
        game.enemies.push_back(game.enemies[0]);
        game.enemies[1].name = "b";
        TowerKind kind{.name = "a", .bullet = {.speed = tiles_per_second(9), .flight = Flight::homing}};
        kind.interval.fill(kSecond);
        kind.range.fill(kTile * 2);
        kind.cost.fill({100});
        kind.upgrade_cost.fill({100});
        kind.max_level = 0;
        game.towers = {kind, kind};
        plain().damage.fill(kOneHp * 11);
        other().name = "b";
        other().damage.fill(kOneHp * 10);
        game.waves = {
            {.countdown = kSecond * 10, .entries = {{.interval = {}, .point = 1, .enemy = {}, .count = 10}}}};
    }

    void use_map(Map map) {
        game.map = std::move(map);
        game.routes = trace_routes(game.map).routes;
    }

    TowerKind& plain() { return game.towers[0]; }
    TowerKind& other() { return game.towers[1]; }
    EnemyKind& enemy() { return game.enemies[0]; }

    /// What a planner does in one tick, after the `given` commands.
    std::vector<Command> plan(const std::vector<Command>& given = {}, Tick tick = {}) const {
        const Game played = test::finished(game);
        World world(played, 0);
        for (const Command& command : given) EXPECT_EQ(apply(world, command), Refusal::none);
        while (world.tick() < tick) step(world);
        WavePlanner planner(played, 0, {});
        std::vector<Command> commands;
        while (const std::optional<Command> command = planner.next_command(world)) {
            EXPECT_EQ(apply(world, *command), Refusal::none);
            commands.push_back(*command);
            if (commands.size() > 20) break;
        }
        return commands;
    }

    TowerKindId choice() const { return static_cast<TowerKindId>(plan().at(0).arguments[0]); }

    Playthrough trial(const BotType& bot, Tick stop) const {
        const SharedDefinition definition = define_game(game);
        return play_trial({.header = {.game = definition}, .bot = bot.make(definition, 0), .stop = stop});
    }

    Game game;
};

TEST_F(WavePlanning, AnswersArmourWithHeavyHits) {
    other().damage.fill(kOneHp * 30);
    other().interval.fill(kSecond * 4);
    EXPECT_EQ(choice(), kPlain);
    enemy().armor = kOneWhole * 8;
    EXPECT_EQ(choice(), kOther);
}

TEST_F(WavePlanning, AvoidsWhatIsResistedOrCannotReach) {
    plain().damage_type = "fire";
    plain().hits = Hits::ground;
    game.enemies[1].is_flying = true;
    EXPECT_EQ(choice(), kPlain) << "no wave sends the one that flies";
    enemy().resist["fire"] = kOneWhole / 2;
    EXPECT_EQ(choice(), kOther);
    enemy().resist.clear();
    enemy().split = {"b", 3};
    EXPECT_EQ(choice(), kOther);
}

TEST_F(WavePlanning, WastesNoHeavyHitOnEnemiesThatAFactorMakesWeak) {
    other().damage.fill(kOneHp * 60);
    other().interval.fill(kSecond * 3);
    EXPECT_EQ(choice(), kOther);
    game.waves[0].hp_factor = kOneWhole / 10;
    EXPECT_EQ(choice(), kPlain);
}

TEST_F(WavePlanning, ValuesEachEffectUnlessTheEnemyIsImmune) {
    const BulletKind bare = other().bullet;
    for (const StatusEffect effect : {StatusEffect::slow, StatusEffect::stun, StatusEffect::poison}) {
        BulletKind& bullet = other().bullet = bare;
        game.waves[0].entries[0].count = 1;
        if (effect == StatusEffect::slow) bullet.slow_percent = kOneWhole * 60;
        if (effect == StatusEffect::stun) bullet.stun_duration = kSecond * 2 / 3;
        if (effect == StatusEffect::poison) bullet.poison = kOneHp * 5;
        enemy().immune = {};
        EXPECT_EQ(choice(), kOther);
        enemy().immune = {effect};
        EXPECT_EQ(choice(), kPlain);
    }
}

TEST_F(WavePlanning, ValuesSplashesChainsAndPulsesOnlyAgainstACrowd) {
    std::vector<BulletKind> bullets(3, other().bullet);
    bullets[0].splash = kTile;
    bullets[1].chain = 2;
    bullets[2].flight = Flight::pulse;
    for (const BulletKind& bullet : bullets) {
        other().bullet = bullet;
        game.waves[0].entries[0].count = 10;
        EXPECT_EQ(choice(), kOther);
        game.waves[0].entries[0].count = 1;
        EXPECT_EQ(choice(), kPlain);
    }
}

TEST_F(WavePlanning, ExpectsUnguidedShotsToMissFastEnemies) {
    for (const Flight flight : {Flight::straight, Flight::lobbed}) {
        plain().bullet.flight = flight;
        enemy().speed = tiles_per_second(1);
        EXPECT_EQ(choice(), kPlain);
        enemy().speed = tiles_per_second(8);
        EXPECT_EQ(choice(), kOther);
    }
}

TEST_F(WavePlanning, BuildsOnTheRoadThatTheComingWaveTakes) {
    use_map(test::draw_map({"1>>>>>>>v", "........v", "#########", "#########", "........^", "2>>>>>>>^"}));
    for (const int y : {2, 3}) game.map.tiles[game.map.index(8, y)] = {.direction = Direction::up};
    game.map.tiles[game.map.index(8, 2)] = {.flag = Tile::kHome};
    use_map(game.map);
    game.waves.push_back(game.waves[0]);
    game.waves[1].entries[0].point = 2;
    EXPECT_EQ(plan().at(0).arguments[2], 1);
    std::swap(game.waves[0], game.waves[1]);
    EXPECT_EQ(plan().at(0).arguments[2], 4);
}

TEST_F(WavePlanning, UpgradesOneTowerThroughAWorseLevelButNotPastTheTop) {
    game.settings.start_coins = {130};
    plain().max_level = 2;
    plain().upgrade_cost.fill({10});
    plain().damage.fill(kOneHp * 90);
    std::ranges::copy(std::array{kOneHp * 11, kOneHp, kOneHp * 40}, plain().damage.begin());
    EXPECT_EQ(plan({command::place(kPlain, 9, 1)}), std::vector(2, command::upgrade(9, 1)));
}

TEST_F(WavePlanning, TurnsATowerIntoAKindThatIsTooDearToBuild) {
    game.settings.start_coins = {150};
    plain().becomes["b"] = {50};
    other().cost.fill({1000});
    EXPECT_THAT(plan({command::place(kPlain, 9, 1)}), testing::IsEmpty());
    other().damage.fill(kOneHp * 30);
    EXPECT_EQ(plan({command::place(kPlain, 9, 1)}), std::vector{command::become(9, 1, kOther)});
}

TEST_F(WavePlanning, SellsATowerOnlyIfTheComingWavesMakeItUseless) {
    game.settings.start_coins = {130};
    game.settings.sell_refund = kOneWhole * 7 / 10;
    plain().hits = Hits::ground;
    EXPECT_THAT(plan({command::place(kPlain, 9, 1)}), testing::IsEmpty());
    enemy().is_flying = true;
    const std::vector<Command> commands = plan({command::place(kPlain, 9, 1)});
    ASSERT_EQ(commands.size(), 2);
    EXPECT_EQ(commands[0], command::sell(9, 1));
    EXPECT_EQ(commands[1].arguments[0], 1);
}

TEST_F(WavePlanning, FreesTheOnlySpotForAMuchBetterTower) {
    use_map(test::draw_map({"1>>>>>H", "###.###"}));
    game.settings.start_coins = {1000};
    game.settings.sell_refund = kOneWhole;
    other().damage.fill(kOneHp * 60);
    EXPECT_EQ(plan({command::place(kPlain, 3, 1)}),
              (std::vector{command::sell(3, 1), command::place(kOther, 3, 1)}));
}

TEST_F(WavePlanning, SavesForABetterTowerOnlyIfBountiesWillPayForIt) {
    game.settings.start_coins = {200};
    other().cost.fill({110});
    other().damage.fill(kOneHp * 60);
    EXPECT_EQ(plan({command::place(kPlain, 9, 1)}).size(), 1);
    enemy().bounty = {30};
    EXPECT_THAT(plan({command::place(kPlain, 9, 1)}), testing::IsEmpty());
}

TEST_F(WavePlanning, CallsEarlyOnlyForABonusAndWhenItIsReady) {
    game.settings.next_wave = NextWave::spawned;
    game.waves[0].entries[0].count = 2;
    game.waves.push_back(game.waves[0]);
    const Command tower = command::place(kPlain, 9, 1);
    EXPECT_THAT(plan({tower}), testing::IsEmpty());
    game.settings.early_bonus = kOneWhole;
    EXPECT_EQ(plan({tower}), std::vector{command::call_wave()});

    const Tick first_wave_is_out = kSecond * 12;
    EXPECT_THAT(plan({tower}, first_wave_is_out), testing::IsEmpty());
    plain().damage.fill(kOneHp * 100);
    EXPECT_EQ(plan({tower}, first_wave_is_out), std::vector{command::call_wave()});
}

TEST_F(WavePlanning, EveryBotButTheIdleOneCallsWavesAndThatOneStalls) {
    game.settings.next_wave = NextWave::called;
    game.settings.home_hp = kOneHp * 100;
    game.waves.push_back(game.waves[0]);
    for (const BotType& bot : village_bots()) {
        const Playthrough play = trial(bot, kSecond * 3600);
        EXPECT_EQ(play.outcome(), bot.name == "idle" ? Outcome::running : Outcome::won) << bot.name;
        EXPECT_LT(play.tick(), StallDetector::kPatience * 2) << bot.name;
    }
}

TEST_F(WavePlanning, AnEndlessGameIsScoredByHowLongHomeStands) {
    game.settings.endless = {1, kOneWhole * 2};
    game.settings.start_coins = {800};
    const std::vector<BotType> bots = village_bots();
    const auto score = [&](const BotType& bot, Tick stop) { return TrialScore::of(trial(bot, stop)); };
    const TrialScore fallen = score(bots.back(), kSecond * 3600);
    EXPECT_GT(fallen.wave, 1);
    EXPECT_GT(fallen, score(bots.front(), kSecond * 3600));
    EXPECT_FALSE(fallen.is_flawless(game));

    game.settings.endless->hp_factor = kOneWhole / 2;
    EXPECT_TRUE(score(bots.back(), kSecond * 300).is_flawless(game));
}

TEST_F(WavePlanning, CallingWavesThatAreNeverBeatenScoresNothing) {
    game.settings.endless = {1, kOneWhole};
    game.settings.next_wave = NextWave::called;
    game.waves[0].entries[0].count = 1;
    RunSpec spec{.header = {.game = define_game(game)}, .stop = kSecond * 10};
    for (int i = 0; i < 5; ++i)
        spec.commands.push_back({kSecond * i, to_game_command(game, command::call_wave())});
    const Playthrough play = play_trial(spec);
    EXPECT_EQ(world_of(play.simulation()).globals.wave, 6);
    EXPECT_EQ(TrialScore::of(play).wave, 1);
}

TEST(Bastion, GoesBetterWithEachStepInSkillAndIsWonInThreeToFiveMinutes) {
    const SharedDefinition game = define_game(load_game("bastion").game.value());
    std::vector<int> wins;
    std::vector<std::int64_t> progress;
    for (const BotType& bot : village_bots()) {
        int& won = wins.emplace_back();
        std::int64_t& waves_and_hp = progress.emplace_back();
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const Playthrough play =
                play_trial({.header = {.game = game, .seed = seed}, .bot = bot.make(game, seed)});
            const TrialScore score = TrialScore::of(play);
            waves_and_hp += score.wave + score.home_hp / kOneHp;
            if (!score.won) continue;
            ++won;
            EXPECT_GT(play.tick(), kSecond * 180);
            EXPECT_LT(play.tick(), kSecond * 300);
        }
    }
    EXPECT_THAT(wins, testing::ElementsAre(0, 0, testing::Lt(10), testing::Gt(13), testing::Ge(wins[3])));
    for (std::size_t bot = 1; bot < wins.size(); ++bot) EXPECT_GT(progress[bot], progress[bot - 1]) << bot;
}

}  // namespace
}  // namespace redoubt
