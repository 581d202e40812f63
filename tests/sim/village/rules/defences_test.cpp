#include <gmock/gmock.h>

#include "tests/sim/village/rules/scene.hpp"

namespace redoubt::test {
namespace {

using testing::ElementsAre;

/// What a grunt loses to an archer's bullet of 20 hp.
Hp loss_in(const Game& game) {
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.strike_first(kArcher, hp(20));
    return hp(100) - scene.hp_at(1).at(0);
}

TEST(Defences, ResistanceComesBeforeArmorAndTheLeastShareAfterIt) {
    Game game = small_game();
    game.enemies[0].armor = kOneWhole * 6;
    EXPECT_EQ(loss_in(game), hp(14));
    game.enemies[0].resist["fire"] = kOneWhole / 2;
    EXPECT_EQ(loss_in(game), hp(14)) << "the archer's damage has no type";
    game.towers[0].damage_type = "fire";
    EXPECT_EQ(loss_in(game), hp(4));
    game.settings.min_damage = kOneWhole * 3 / 4;
    EXPECT_EQ(loss_in(game), hp(7.5));
    game.enemies[0].resist["fire"] = -kOneWhole;
    EXPECT_EQ(loss_in(game), hp(34));
}

TEST(Defences, ArmorFollowsItsRuleAndNeverHeals) {
    const auto loss_with = [](ArmorRule rule, Millionths armor) {
        Game game = small_game();
        game.settings.armor = rule;
        game.enemies[0].armor = armor;
        return loss_in(game);
    };
    EXPECT_EQ(loss_with(ArmorRule::subtract, kOneWhole * 25), hp(0));
    EXPECT_EQ(loss_with(ArmorRule::percent, kOneWhole * 25), hp(15));
    EXPECT_EQ(loss_with(ArmorRule::fraction, kOneWhole / 4), hp(15));
}

TEST(Defences, HitsThatAddUpToAnEnemysHpKillIt) {
    Game armored = small_game();
    armored.settings.armor = ArmorRule::percent;
    armored.enemies[0].armor = kOneWhole * 20;
    Game resistant = small_game();
    resistant.towers[0].damage_type = "fire";
    resistant.enemies[0].resist["fire"] = kOneWhole / 5;
    Game plated = small_game();
    plated.enemies[0].armor = kOneWhole * 12 / 5;
    for (const Game& game : {armored, resistant, plated}) {
        Scene scene(game);
        scene.add_dummy(tiles(4), hp(48));
        for (int i = 0; i < 5; ++i) scene.strike_first(kArcher, hp(12));
        EXPECT_THAT(scene.hp_at(1), ElementsAre());
    }
}

TEST(Defences, NoSavedAimHurtsAnEnemyOutOfReach) {
    Game game = small_game();
    game.enemies[0].is_flying = true;
    game.towers[0].hits = Hits::ground;
    game.towers[0].keeps_target = true;
    game.towers[0].bullet.flight = Flight::homing;
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.order(command::place(kArcher, 4, 2));
    scene.strike_first(kArcher, hp(5));
    scene.edit([](State& state) { state.towers[0].aimed_at = state.bullets[0].target = Id{1}; });
    EXPECT_THAT(scene.hp_at(50), ElementsAre(hp(100)));
}

TEST(Defences, AnAttackOfTheHeroIsOneHit) {
    Game game = small_game();
    game.enemies[0].armor = kOneWhole * 5;
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.order(command::flash());
    EXPECT_THAT(scene.hp_at(30), ElementsAre(hp(85)));
}

TEST(Defences, ATowerNeitherAimsAtNorStrikesNorSplashesWhatItCannotReach) {
    for (const Hits hits : {Hits::ground, Hits::air}) {
        Game game = small_game();
        game.enemies[1].heal_range = EnemyKind::kNoHealing;
        game.enemies[hits == Hits::ground ? 1 : 0].is_flying = true;
        game.towers[2].hits = hits;
        Scene scene(game);
        scene.add_dummy(tiles(4), hp(100), kPriest);
        scene.order(command::place(kGunner, 4, 2));
        EXPECT_EQ(scene.at(5).bullets.size(), 0U);
        scene.add_dummy(tiles(3));
        EXPECT_THAT(scene.hp_at(40), ElementsAre(hp(100), hp(75)));
    }
}

TEST(Defences, ABulletMeetsABoxOfTheEnemysSize) {
    const auto struck_at = [](Length size) {
        Game game = small_game();
        game.enemies[0].size = size;
        Scene scene(game);
        scene.add_dummy(tiles(4));
        scene.add_bullet(kArcher, point(0.5, 1.75), point(0.125, 0), hp(1));
        scene.at(100);
        const std::vector<Event> struck = scene.events(EventType::struck);
        return struck.empty() ? std::nullopt : std::optional(struck[0].at.x);
    };
    EXPECT_EQ(struck_at(tiles(5)), tiles(2));
    EXPECT_EQ(struck_at(tiles(0.5)), tiles(4.25));
    EXPECT_EQ(struck_at(tiles(0.25)), std::nullopt);
}

TEST(Effects, ASlowInPercentDependsOnTheKindAndTheStrongestHolds) {
    Game game = small_game();
    game.towers[0].bullet.slow_percent = kOneWhole * 75;
    Scene scene(game);
    scene.add_walker(tiles(2));
    scene.strike_first(kArcher, {});
    scene.strike_first(kAxeman, {});
    const Length start = scene.at(1).enemies[0].walked;
    EXPECT_EQ(scene.at(61).enemies[0].walked - start, Length{256 * 60});
    EXPECT_EQ(scene.at(62).enemies[0].walked - start, Length{256 * 60 + 1024});
}

TEST(Effects, AStunHaltsAndASlowRunsOnBeneathIt) {
    Game game = small_game();
    game.towers[1].bullet.stun_duration = Tick{20};
    Scene scene(game);
    scene.add_walker(tiles(2));
    scene.strike_first(kAxeman, {});
    const Length start = scene.at(1).enemies[0].walked;
    EXPECT_EQ(scene.at(21).enemies[0].walked, start);
    EXPECT_EQ(scene.at(61).enemies[0].walked - start, (Speed{1024} - kStandardSlow.amount) * Tick{40});
}

Game poisonous(int stacks) {
    Game game = small_game();
    game.towers[0].bullet.poison = hp(10);
    game.towers[0].bullet.poison_duration = kSecond * 2;
    game.towers[0].bullet.poison_stacks = stacks;
    return game;
}

TEST(Effects, PoisonIsDealtEvenlyAndOnlyResistanceLessensIt) {
    Game game = poisonous(1);
    game.towers[0].damage_type = "venom";
    game.enemies[0].armor = kOneWhole * 50;
    game.enemies[0].resist["venom"] = kOneWhole / 2;
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.strike_first(kArcher, hp(10));
    EXPECT_THAT(scene.hp_at(1), ElementsAre(hp(100)));
    EXPECT_THAT(scene.hp_at(31), ElementsAre(hp(97.5)));
    EXPECT_THAT(scene.hp_at(500), ElementsAre(hp(90)));
    EXPECT_TRUE(scene.now().poisons.empty());
}

TEST(Effects, ANewPoisonReplacesTheOldest) {
    Scene scene(poisonous(2));
    scene.add_dummy(tiles(4));
    for (const int tick : {0, 30, 60}) {
        scene.at(tick);
        scene.strike_first(kArcher, {});
    }
    const std::vector<Poison> poisons = scene.at(61).poisons;
    ASSERT_EQ(poisons.size(), 2U);
    EXPECT_EQ(poisons[0].from, Tick{31});
    EXPECT_THAT(scene.hp_at(500), ElementsAre(hp(100 - 10 - 20 - 20)));
}

TEST(Effects, AnImmunityStopsOnlyItsOwnEffect) {
    for (const StatusEffect effect : {StatusEffect::slow, StatusEffect::stun, StatusEffect::poison}) {
        Game game = poisonous(1);
        game.towers[0].bullet.slow = Speed{100};
        game.towers[0].bullet.stun_duration = kSecond;
        game.enemies[0].immune = {effect};
        Scene scene(game);
        scene.add_walker(tiles(4));
        scene.strike_first(kArcher, {});
        const State state = scene.at(1);
        EXPECT_EQ(state.enemies[0].slow == Speed{}, effect == StatusEffect::slow);
        EXPECT_EQ(state.enemies[0].stun_until == Tick{}, effect == StatusEffect::stun);
        EXPECT_EQ(state.poisons.empty(), effect == StatusEffect::poison);
    }
}

TEST(Kills, PayABountyWhoeverMadeThemButTheCheat) {
    Game game = poisonous(1);
    game.enemies[0].bounty = {7};
    Scene scene(game);
    scene.add_dummy(tiles(12), hp(1));
    scene.strike_first(kArcher, {});
    EXPECT_EQ(scene.at(10).globals.coins, Coins{1007});
    scene.add_dummy(tiles(4), hp(1));
    scene.order(command::flash());
    EXPECT_EQ(scene.at(20).globals.coins, Coins{1014});
    scene.add_dummy(tiles(12));
    scene.order(command::kill_all());
    EXPECT_EQ(scene.now().globals.coins, Coins{1014});
}

TEST(Kills, LeaveTheirSplitsWhereTheyFellOnceTheStepIsOver) {
    Game game = small_game();
    game.enemies[1].split = {"grunt", 3};
    Scene scene(game);
    scene.add_dummy(tiles(4), hp(1), kPriest);
    scene.edit([](State& state) { state.enemies[0].hp_factor = kOneWhole * 2; });
    scene.strike_first(kGunner, hp(50));
    scene.strike_first(kGunner, hp(50));
    const State state = scene.at(1);
    ASSERT_EQ(state.enemies.size(), 3U);
    for (const Enemy& child : state.enemies)
        EXPECT_EQ(std::tuple(child.kind, child.walked, child.hp), std::tuple(kGrunt, tiles(4), hp(200)));
    EXPECT_EQ(state.globals.spawned, 4);
}

TEST(Kills, DropCoinsForTheHeroOnlyIfTheRulesSayAndNeverWithNoHero) {
    Game game = small_game();
    game.enemies[0].drop_chance = kCertain;
    game.settings.hero_kills_drop = true;
    Scene with_hero(game);
    with_hero.add_dummy(tiles(2), hp(1));
    with_hero.order(command::flash());
    EXPECT_EQ(with_hero.at(5).drops.size(), 1U);

    game.hero.exists = false;
    Scene without(game);
    without.add_dummy(tiles(2), hp(1));
    without.strike_first(kArcher, hp(1));
    EXPECT_EQ(without.at(5).drops.size(), 0U);
    EXPECT_EQ(without.attempt(command::flash()), Refusal::no_hero);
}

}  // namespace
}  // namespace redoubt::test
