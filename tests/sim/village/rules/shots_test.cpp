#include <gmock/gmock.h>

#include "tests/sim/village/rules/scene.hpp"

namespace redoubt::test {
namespace {

using testing::ElementsAre;

/// Its archer shoots only once.
Game archer_with(Flight flight) {
    Game game = small_game();
    game.towers[0].bullet.flight = flight;
    game.towers[0].interval.fill(kMaxTick);
    return game;
}

TEST(Shots, AnInstantOneHitsInTheStepThatFires) {
    Scene scene(archer_with(Flight::instant));
    scene.add_dummy(tiles(4));
    scene.order(command::place(kArcher, 4, 3));
    EXPECT_THAT(scene.hp_at(1), ElementsAre(hp(75)));
    EXPECT_TRUE(scene.now().bullets.empty());
}

TEST(Shots, APulseHitsAllInRange) {
    Scene scene(archer_with(Flight::pulse));
    for (const double walked : {2, 6, 7}) scene.add_dummy(tiles(walked));
    scene.order(command::place(kArcher, 4, 3));
    EXPECT_THAT(scene.hp_at(1), ElementsAre(hp(75), hp(75), hp(100)));
}

TEST(Shots, AHomingOneCatchesWhatAStraightOneMissesAndPassesOthersBy) {
    for (const Flight flight : {Flight::straight, Flight::homing}) {
        Game game = archer_with(flight);
        game.towers[0].bullet.speed = Speed{1536};
        Scene scene(game);
        scene.add_walker(tiles(5));
        scene.add_dummy(tiles(4.75));
        scene.order(command::place(kArcher, 4, 3));
        const std::vector<Hp> left = scene.hp_at(400);
        EXPECT_EQ(left[0], hp(flight == Flight::homing ? 75 : 100));
        EXPECT_EQ(left[1], hp(flight == Flight::homing ? 100 : 75));
    }
}

TEST(Shots, AHomingOneEndsWithItsTarget) {
    Scene scene(archer_with(Flight::homing));
    scene.add_dummy(tiles(4));
    scene.order(command::place(kArcher, 4, 3));
    EXPECT_EQ(scene.at(2).bullets.size(), 1U);
    scene.order(command::kill_all());
    EXPECT_EQ(scene.at(3).bullets.size(), 0U);
}

TEST(Shots, AHomingOneWithSplashFliesOnWithoutItsTarget) {
    Game game = archer_with(Flight::homing);
    game.towers[0].bullet.splash = tiles(1);
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.order(command::place(kArcher, 4, 3));
    scene.at(2);
    scene.order(command::kill_all());
    scene.add_dummy(tiles(4.25));
    EXPECT_THAT(scene.hp_at(30), ElementsAre(hp(75)));
}

TEST(Shots, ALobbedOneLandsExactlyWhereItsTargetStood) {
    Game game = archer_with(Flight::lobbed);
    game.towers[0].bullet.speed = Speed{1000};
    game.towers[0].bullet.splash = tiles(1);
    Scene scene(game);
    scene.add_walker(tiles(5));
    for (const double walked : {4.25, 3.5}) scene.add_dummy(tiles(walked));
    scene.order(command::place(kArcher, 4, 3));
    const State fired = scene.at(1);
    const std::int64_t lands = fired.bullets.at(0).spent_at.raw;
    EXPECT_THAT(scene.hp_at(lands - 1), ElementsAre(hp(100), hp(100), hp(100)));
    EXPECT_THAT(scene.hp_at(lands), ElementsAre(hp(100), hp(75), hp(100)));
    EXPECT_EQ(scene.events(EventType::struck).at(0).at, fired.enemies[0].at);
}

TEST(Shots, AChainJumpsToTheNearestThatItHasNotHit) {
    Game game = archer_with(Flight::instant);
    game.towers[0].damage.fill(hp(32));
    game.towers[0].bullet.chain = 3;
    game.towers[0].bullet.chain_factor = kOneWhole / 2;
    Scene scene(game);
    for (const double walked : {6.0, 7.0, 5.0, 8.5, 11.0}) scene.add_dummy(tiles(walked));
    scene.order(command::place(kArcher, 4, 3));
    EXPECT_THAT(scene.hp_at(1), ElementsAre(hp(68), hp(84), hp(100), hp(92), hp(100)));
    EXPECT_EQ(scene.events(EventType::chained).size(), 2U);
}

TEST(Shots, OnlyATowerThatCanBeCriticalDraws) {
    const auto after_a_shot = [](Chance chance) {
        Game game = archer_with(Flight::instant);
        game.towers[0].bullet.crit_chance = chance;
        game.towers[0].bullet.crit_factor = kOneWhole * 3;
        Scene scene(game);
        scene.add_dummy(tiles(4));
        scene.order(command::place(kArcher, 4, 3));
        const std::uint32_t before = scene.now().globals.random_low;
        return std::pair(scene.hp_at(1).at(0), scene.world().globals.random_low != before);
    };
    EXPECT_EQ(after_a_shot({}).first, hp(75));
    EXPECT_FALSE(after_a_shot({}).second);
    EXPECT_EQ(after_a_shot(kCertain).first, hp(25));
    EXPECT_EQ(after_a_shot({1}).first, hp(75));
}

TEST(Shots, KeepTheLevelAtWhichTheyWereFired) {
    Game game = archer_with(Flight::straight);
    game.towers[0].bullet.splash[1] = tiles(3);
    for (const bool is_upgraded_first : {false, true}) {
        Scene scene(game);
        for (const double walked : {4, 2}) scene.add_dummy(tiles(walked));
        scene.order(command::place(kArcher, 4, 3));
        scene.at(is_upgraded_first ? 0 : 2);
        scene.order(command::upgrade(kArcher));
        EXPECT_THAT(scene.hp_at(30), ElementsAre(hp(75), hp(is_upgraded_first ? 75 : 100)));
        EXPECT_EQ(scene.events(EventType::struck).at(0).level, is_upgraded_first ? 1 : 0);
    }
}

TEST(Targeting, EachModeChoosesItsOwnEnemy) {
    using enum Targeting;
    for (const auto& [mode, chosen] :
         {std::pair(oldest, 0), {first, 1}, {last, 2}, {closest, 3}, {strongest, 4}, {weakest, 5}}) {
        Scene scene(archer_with(Flight::instant));
        for (const auto& [walked, health] :
             {std::pair(3.0, 60), {6, 60}, {2, 60}, {4, 60}, {5, 90}, {3.5, 30}, {5.5, 90}, {2.5, 30}})
            scene.add_dummy(tiles(walked), hp(health));
        std::vector<Hp> expected = scene.hp_at(0);
        expected[chosen] -= hp(25);
        scene.order(command::place(kArcher, 4, 3));
        scene.order(command::target(4, 3, mode));
        EXPECT_EQ(scene.hp_at(1), expected) << names_of(mode)[static_cast<std::size_t>(mode)];
    }
}

TEST(Targeting, ATowerThatKeepsItsTargetIgnoresABetterOneUntilItIsToldAnew) {
    Game game = small_game();
    game.towers[0].bullet.flight = Flight::instant;
    game.towers[0].keeps_target = true;
    Scene scene(game);
    scene.add_dummy(tiles(3));
    scene.order(command::place(kArcher, 4, 3));
    scene.at(1);
    scene.add_dummy(tiles(5));
    EXPECT_THAT(scene.hp_at(61), ElementsAre(hp(50), hp(100)));
    scene.order(command::target(4, 3, Targeting::first));
    EXPECT_THAT(scene.hp_at(121), ElementsAre(hp(50), hp(75)));
}

Game with_single_towers() {
    Game game = small_game();
    game.settings.upgrades = UpgradeRule::tower;
    game.settings.sell_refund = kOneWhole * 7 / 10;
    game.towers[0].max_level = 1;
    game.towers[0].becomes["gunner"] = {120};
    return game;
}

TEST(OneTower, IsUpgradedAloneUpToItsTopLevel) {
    Scene scene(with_single_towers());
    scene.order(command::place(kArcher, 4, 3));
    scene.order(command::upgrade(4, 3));
    scene.order(command::place(kArcher, 5, 3));
    EXPECT_EQ(std::pair(scene.now().towers[0].level, scene.now().towers[1].level),
              std::pair(std::int64_t{1}, std::int64_t{0}));
    EXPECT_EQ(scene.attempt(command::upgrade(4, 3)), Refusal::tower_at_top_level);
    EXPECT_EQ(scene.attempt(command::upgrade(6, 3)), Refusal::no_tower);
    EXPECT_EQ(scene.attempt(command::upgrade(kArcher)), Refusal::upgrades_by_tower);
    EXPECT_EQ(Scene().attempt(command::upgrade(4, 3)), Refusal::upgrades_by_kind);
}

TEST(OneTower, BecomesAListedKindAndSellsForAShareOfAllThatItCost) {
    Scene scene(with_single_towers());
    scene.order(command::place(kArcher, 4, 3));
    scene.order(command::upgrade(4, 3));
    EXPECT_EQ(scene.attempt(command::become(4, 3, kAxeman)), Refusal::cannot_become);
    scene.order(command::become(4, 3, kGunner));
    const Tower tower = scene.now().towers[0];
    EXPECT_EQ(std::tuple(tower.id, tower.kind, tower.level), std::tuple(Id{1}, kGunner, 0));
    scene.order(command::sell(4, 3));
    EXPECT_EQ(scene.now().globals.coins, Coins{1000 - 245 + 171});
    scene.order(command::place(kArcher, 4, 3));
    EXPECT_EQ(Scene().attempt(command::sell(4, 3)), Refusal::no_selling);
}

}  // namespace
}  // namespace redoubt::test
