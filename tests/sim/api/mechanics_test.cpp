#include <gmock/gmock.h>
#include <redoubt/redoubt.hpp>

#include "tests/support/scratch_folder.hpp"

namespace redoubt::api {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// A road runs along row 0, and row 1 is open ground.
class LibraryMechanics : public testing::Test {
protected:
    World start_with(const std::string& rules = "") const {
        std::string road = R"(0\-1\4\1,)";
        std::string ground = R"(0\-1\0\-1,)";
        for (int x = 1; x < 11; ++x) {
            road += R"(0\-1\4\-1,)";
            ground += R"(0\-1\0\-1,)";
        }
        folder.write("game/map.csv", road + R"(0\-1\0\0)" + "\n" + ground + R"(0\-1\0\-1)");
        folder.write("game/level.json",
                     R"([{"interval": 10, "spawn_list": [{"enemy": "bat", "count": 2, "hp_factor": 2}]}])");
        folder.write("game/config.json",
                     R"({"player": false,
            "rules": {)" +
                         rules + R"("start_coins": 500, "home_hp": 7, "upgrades": "tower", "sell_refund": 0.5,
                      "early_bonus": 3, "armor": "percent"},
            "enemy": {"bat": {"hp": 500, "speed": 1.875, "damage": 1, "flying": true, "size": 0.5, "armor": 25}},
            "tower": {
              "bow": {"interval": 0.5, "damage": [8, 16], "view_range": [3, 4], "cost": 50, "upgrade_cost": 30,
                      "max_level": 1, "becomes": {"mortar": 200, "coil": 900},
                      "bullet": {"flight": "homing", "speed": 4, "poison": 2, "poison_seconds": 9, "poison_stacks": 2}},
              "coil": {"interval": 9, "damage": 1, "view_range": 3, "cost": 10, "upgrade_cost": 1, "hits": "air",
                       "damage_type": "shock", "target": "weakest",
                       "bullet": {"flight": "instant", "stun_seconds": 0.5, "chain": 2, "slow_percent": 40,
                                  "crit_chance": 0.25, "crit_factor": 3}},
              "mortar": {"interval": 9, "damage": 1, "view_range": 3, "cost": 10, "upgrade_cost": 1,
                         "bullet": {"flight": "lobbed", "speed": 3, "splash": 1.5}}}})");
        return *World::start(*Game::load(folder.path("game")));
    }

    /// Builds a tower, and plays the wave until `is_there`.
    static void play_until(World& world, std::string_view tower, const auto& is_there) {
        world.apply(Command::place(tower, 3, 1));
        world.apply(Command::call_wave());
        while (!is_there() && !world.is_finished()) world.step();
        ASSERT_FALSE(world.is_finished());
    }

    static std::pair<int, int> coins_of(const Quote& quote) { return {quote.price, quote.payout}; }

    test::ScratchFolder folder;
};

TEST_F(LibraryMechanics, TellsTheRulesThatAnInterfaceNeeds) {
    const auto flags = [](const GameRules& rules) {
        return std::tuple(rules.has_hero, rules.can_sell, rules.upgrades_by_tower, rules.is_endless,
                          rules.next_wave, rules.armor);
    };
    EXPECT_EQ(
        flags(Game::load("meadow")->rules()),
        std::tuple(true, false, false, false, GameRules::NextWave::cleared, GameRules::Armor::subtract));
    const Game game =
        start_with(R"("next_wave": "called", "endless": {"from_wave": 1, "hp_factor": 2},)").game();
    EXPECT_EQ(flags(game.rules()),
              std::tuple(false, true, true, true, GameRules::NextWave::called, GameRules::Armor::percent));
    EXPECT_EQ(game.rules().home_hp, 7);
    EXPECT_THAT(game.becomes("Bow"), ElementsAre("coil", "mortar"));
    EXPECT_TRUE(game.becomes("coil").empty() && game.becomes("nothing").empty());

    const TowerStats coil = game.tower_stats("coil", 0).value();
    EXPECT_EQ(std::tuple(coil.hits_ground, coil.hits_air, coil.damage_type, coil.flight, coil.chain),
              std::tuple(false, true, "shock", Bullet::Flight::instant, 2));
    EXPECT_EQ(std::tuple(coil.slow_percent, coil.slow_ticks, coil.stun_ticks, coil.poison_ticks,
                         coil.crit_chance, coil.crit_factor),
              std::tuple(40, 60, 30, 0, 0.25, 3));
    const TowerStats bow = game.tower_stats("bow", 1).value();
    EXPECT_EQ(std::tuple(bow.max_level, bow.damage, bow.poison, bow.poison_ticks, bow.slow_ticks),
              std::tuple(1, 16, 2, 540, 0));
    EXPECT_EQ(game.tower_stats("mortar", 9).value().splash, 1.5);
    EXPECT_FALSE(game.tower_stats("bow", 2) || game.tower_stats("bow", -1));
    EXPECT_FALSE(start_with().tower_stats("9 9") || start_with().tower_stats("bow", INT32_MAX));
}

TEST_F(LibraryMechanics, QuotesAndCarriesOutTheCommandsForOneTower) {
    World world = start_with();
    EXPECT_EQ(world.quote(Command::sell(3, 1)).code, "no-tower");
    EXPECT_EQ(world.quote(Command::upgrade("bow")).code, "upgrades-by-tower");
    EXPECT_EQ(world.quote(Command::flash()).code, "no-hero");
    for (const int x : {3, 4}) world.apply(Command::place("bow", x, 1));
    EXPECT_EQ(coins_of(world.apply(Command::upgrade_tower(3, 1))), std::pair(30, 0));
    EXPECT_TRUE(world.apply(Command::target(3, 1, "strongest")).accepted);
    const auto looks = [&](int index) {
        const Tower tower = world.towers().at(index);
        return std::tuple(tower.kind, tower.level, tower.targeting, tower.stats.range);
    };
    EXPECT_EQ(looks(0), std::tuple("bow", 1, "strongest", 4));
    EXPECT_EQ(looks(1), std::tuple("bow", 0, "first", 3));
    const Quote at_top = world.quote(Command::upgrade_tower(3, 1));
    EXPECT_EQ(std::tuple(at_top.code, at_top.price), std::tuple("top-level", 0));
    EXPECT_EQ(world.quote(Command::become(3, 1, "bow")).code, "cannot-become");
    const Quote too_dear = world.quote(Command::become(3, 1, "coil"));
    EXPECT_EQ(std::tuple(too_dear.code, too_dear.price), std::tuple("too-few-coins", 900));

    EXPECT_EQ(coins_of(world.apply(Command::become(3, 1, "mortar"))), std::pair(200, 0));
    EXPECT_EQ(looks(0), std::tuple("mortar", 0, "first", 3));
    EXPECT_EQ(coins_of(world.apply(Command::sell(3, 1))), std::pair(0, (50 + 30 + 200) / 2));
    EXPECT_EQ(world.status().coins, 500 - 50 - 140);

    ASSERT_TRUE(world.finish());
    EXPECT_EQ(coins_of(world.quote(Command::upgrade_tower(4, 1))), std::pair(30, 0));
    EXPECT_EQ(coins_of(world.quote(Command::sell(4, 1))), std::pair(0, 0));
}

TEST_F(LibraryMechanics, CountsDownToAWaveThatCanBeCalled) {
    World world = start_with(R"("next_wave": "called",)");
    const auto waiting = [&] {
        return std::pair<bool, int>(world.status().can_call_wave, world.status().countdown);
    };
    for (int i = 0; i < 90; ++i) world.step();
    EXPECT_EQ(waiting(), std::pair(true, 510));
    EXPECT_EQ(coins_of(world.quote(Command::call_wave())), std::pair(0, 8 * 3));
    for (int i = 0; i < 900; ++i) world.step();
    EXPECT_EQ(waiting(), std::pair(true, 0));
    EXPECT_TRUE(world.apply(Command::call_wave()).accepted);
    EXPECT_EQ(waiting(), std::pair(false, 0));
    EXPECT_EQ(world.quote(Command::call_wave()).code, "no-wave-waiting");
}

TEST_F(LibraryMechanics, ShowsPoisonStunsAndHomingBullets) {
    World world = start_with();
    play_until(world, "bow", [&] { return !world.bullets().empty(); });
    const Enemy bat = world.enemies().at(0);
    EXPECT_EQ(std::tuple(bat.flying, bat.size, bat.armor, bat.full_hp, bat.stunned, bat.poison),
              std::tuple(true, 0.5, 25, 1000, false, 0));
    EXPECT_EQ(std::pair(world.bullets()[0].flight, world.bullets()[0].target),
              std::pair(Bullet::Flight::homing, bat.id));
    for (int i = 0; i < 90; ++i) world.step();
    EXPECT_THAT(world.enemies(),
                ElementsAre(testing::Field(&Enemy::poison, 4), testing::Field(&Enemy::poison, 0)));

    world = start_with();
    play_until(world, "coil", [&] { return !world.enemies().empty() && world.enemies()[0].stunned; });
    const Point halted = world.enemies()[0].at;
    while (world.enemies().at(0).stunned) world.step();
    EXPECT_EQ(world.enemies()[0].at, halted);
    world.step();
    EXPECT_NE(world.enemies()[0].at, halted);
}

TEST_F(LibraryMechanics, TellsOfEachSentCommandThatIsRefusedInItsTurn) {
    World world = start_with();
    const Command again{"Place  COIL 3 1"};
    for (const Command& command : {Command::place("bow", 3, 1), again, Command::sell(3, 1)})
        ASSERT_TRUE(world.send(command));
    world.advance(40ms);
    using enum Event::Type;
    const auto is = [](Event::Type type) { return testing::Field(&Event::type, type); };
    ASSERT_THAT(world.events(), ElementsAre(is(built), is(refused), is(sold)));
    const Event kept = world.events()[1];
    world.step();
    EXPECT_TRUE(world.events().empty());
    EXPECT_EQ(std::tuple(kept.tick, kept.command, kept.code, kept.reason, kept.at),
              std::tuple(1, again.text, "tile-taken", "that tile already has a tower", Point{3.5, 1.5}));

    // One waits for a tick that never comes, and the other is sent too late.
    ASSERT_TRUE(world.send(Command::call_wave()) && world.finish() && world.send(again));
    world.advance(0ns);
    EXPECT_THAT(world.events(),
                testing::AllOf(testing::SizeIs(2), testing::Each(testing::Field(&Event::code, "game-over"))));
    EXPECT_EQ(world.status().refused, 1);
}

TEST_F(LibraryMechanics, MovesThingsEvenlyHoweverTheFramesFall) {
    World world = start_with();
    play_until(world, "mortar", [&] { return !world.bullets().empty(); });
    const Point enemy_from = world.enemies().at(0).at;
    const Bullet shell = world.bullets()[0];
    EXPECT_EQ(std::tuple(world.tick_fraction(), shell.smooth_at, shell.progress), std::tuple(1, shell.at, 0));

    // What is shown lags by one tick.
    std::chrono::duration<double> shown = -1s / 60.0;
    double progress_per_second = 0;
    for (const auto frame : {20ms, 3ms, 7ms, 0ms, 7ms, 60ms, 1ms, 33ms}) {
        world.advance(frame);
        shown += frame;
        const Bullet now = world.bullets().at(0);
        EXPECT_NEAR(world.enemies()[0].smooth_at.x, enemy_from.x + 1.875 * shown.count(), 1e-4);
        EXPECT_NEAR(now.smooth_at.y, shell.at.y + shell.step.y * 60 * shown.count(), 1e-4);
        if (progress_per_second == 0) progress_per_second = now.progress / shown.count();
        EXPECT_NEAR(now.progress / shown.count(), progress_per_second, 1e-6);
    }
    EXPECT_NEAR(world.tick_fraction(), 0.86, 1e-9);
    double progress = 0;
    for (; !world.bullets().empty(); world.step()) progress = world.bullets()[0].progress;
    EXPECT_NEAR(progress, 1 - progress_per_second / 60, 1e-6);

    world.advance(20ms);
    ASSERT_TRUE(world.finish());
    world.advance(5ms);
    EXPECT_EQ(world.enemies().at(0).smooth_at, world.enemies()[0].at);
}

TEST_F(LibraryMechanics, DrawsBetweenTicksAndChangesNothing) {
    const Game game = *Game::load("meadow");
    World world = *World::start(game);
    World plain = *World::start(game);
    for (World* each : {&world, &plain}) each->apply(Command::move(1, 0));
    Screen screen(world);
    const auto picture = [&](bool smooth) {
        std::vector<std::uint32_t> pixels(std::size_t{256} * 256);
        EXPECT_TRUE(screen.draw({pixels.data(), 256, 256, 1024}, {.zoom = 4, .smooth = smooth}));
        return pixels;
    };
    world.advance(18ms);
    const auto early = std::pair(picture(false), picture(true));
    const double early_x = world.hero().smooth_at.x;
    EXPECT_EQ(world.advance(10ms), 0);
    EXPECT_TRUE(picture(false) == early.first);
    EXPECT_FALSE(picture(true) == early.second);
    EXPECT_TRUE(early_x < world.hero().smooth_at.x && world.hero().smooth_at.x < world.hero().at.x);
    plain.step();
    EXPECT_EQ(world.hash(), plain.hash());

    world.apply({"teleport 2 3"});
    EXPECT_EQ(world.hero().smooth_at, (Point{2, 3}));
}

}  // namespace
}  // namespace redoubt::api
