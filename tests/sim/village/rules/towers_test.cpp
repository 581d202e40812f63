#include <string>

#include "tests/sim/village/rules/scene.hpp"

// The usual tower stands at (4.5, 3.5), two tiles below the road. An enemy above it has its box 1.5 tiles
// away, which is 12 steps of a bullet.
namespace redoubt::test {
namespace {

constexpr Command kPlaceArcher = command::place(kArcher, 4, 3);

Game game_with_range(Length range, Map map = straight_road()) {
    Game game = small_game(std::move(map));
    game.towers[0].range.fill(range);
    return game;
}

std::vector<std::int64_t> shots_until(Scene& scene, std::int64_t tick) {
    scene.at(tick);
    std::vector<std::int64_t> ticks;
    for (const Event& event : scene.events(EventType::fired)) ticks.push_back(event.tick.raw);
    return ticks;
}

TEST(Towers, ANewOneIsReadyAndThenWaitsItsInterval) {
    Scene scene;
    scene.add_dummy(tiles(4));
    scene.at(5);
    scene.order(kPlaceArcher);
    EXPECT_EQ(shots_until(scene, 125), (std::vector<std::int64_t>{6, 66}));
}

TEST(Towers, ARangeIsRoundAndIncludesItsEdge) {
    // 1.5² + 2² = 2.5², so the range covers the road from 2.5 to 5.5 tiles walked.
    for (const auto& [walked, shots] : {std::pair(tiles(2.5) - kHair, 0), std::pair(tiles(2.5), 1),
                                        std::pair(tiles(5.5), 1), std::pair(tiles(5.5) + kHair, 0)}) {
        Scene scene(game_with_range(tiles(2.5)));
        scene.add_dummy(walked);
        scene.order(kPlaceArcher);
        EXPECT_EQ(std::ssize(scene.at(1).bullets), shots) << walked;
    }
}

TEST(Towers, StayReadyAndFireInTheStepThatAnEnemyWalksIntoRange) {
    Scene scene(game_with_range(tiles(2.5)));
    scene.order(kPlaceArcher);
    scene.at(1000);
    scene.order(command::spawn(kGrunt, 1));
    EXPECT_EQ(shots_until(scene, 1160), std::vector<std::int64_t>{1160});  // 2.5 * 64 later
}

TEST(Towers, ThatOnlyGrazeTheRoadFireAtTheEnemyThatStepsOnThatPoint) {
    Game game = game_with_range(tiles(2));
    game.enemies[1].speed = {3000};  // It steps over the point 4 tiles along, which a grunt steps on.
    Scene scene(game);
    scene.order(kPlaceArcher);
    scene.order(command::spawn(kPriest, 1));
    scene.order(command::spawn(kGrunt, 1));
    EXPECT_EQ(shots_until(scene, 120), std::vector<std::int64_t>{});
    EXPECT_EQ(shots_until(scene, 300), std::vector<std::int64_t>{256});
}

TEST(Towers, FightACrowdTooLargeForTheCacheAsThePlainModelDoes) {
    Scene scene;
    for (const TowerKindId kind : {kArcher, kAxeman, kGunner})
        scene.order(command::place(kind, 2 + 2 * static_cast<int>(kind), 2));
    scene.order(command::spawn(kGrunt, 1, 17'000));
    scene.order(command::spawn(kPriest, 1, 20));
    EXPECT_GT(std::ranges::count(scene.hp_at(40), hp(75)), 4000);
    EXPECT_GT(std::ranges::count(scene.hp_at(62), hp(100)), 16'900);
}

TEST(Bullets, AreCreditedWithTheHpThatTheyTakeAndNoMore) {
    Scene scene;
    scene.add_dummy(tiles(4), hp(10));
    scene.add_dummy(tiles(5));
    scene.strike_first(kGunner, hp(25));
    scene.at(1);
    EXPECT_EQ(scene.world().totals.towers[0].damage, hp(0));
    EXPECT_EQ(scene.world().totals.towers[2].damage, hp(35));
}

TEST(Bullets, StrikeABoxWhoseEdgeTheyOnlyTouchFromAnotherTile) {
    // The enemy's box is tile (4, 1), and it is on the segment that leads on to tile (5, 1).
    for (const auto& [from, stride] :
         {std::pair(point(3.875, 1.5), point(0.125, 0)), std::pair(point(4.5, 0.875), point(0, 0.125)),
          std::pair(point(4.5, 2.125), point(0, -0.125)),
          std::pair(point(3.875, 2.125), point(0.125, -0.125)), std::pair(point(0, 1.5), point(4, 0))}) {
        Scene scene;
        scene.add_dummy(tiles(4));
        scene.add_bullet(kArcher, from, stride, hp(1));
        EXPECT_EQ(scene.hp_at(1), std::vector{hp(99)}) << from;
    }
}

TEST(Towers, AimAtTheHighestShareOfItsOwnRouteAndThenTheLowerId) {
    const auto target = [](std::initializer_list<std::pair<int, Length>> enemies) {
        Scene scene(game_with_range(tiles(20), draw_map({"1>>>>>>>v",  // 9 tiles
                                                         "....2>>>H",  // 4 tiles
                                                         "........."})));
        for (const auto& [spawn_point, walked] : enemies)
            scene.add_dummy(walked, hp(100), kGrunt, spawn_point);
        scene.order(command::place(kArcher, 0, 2));
        scene.at(1);
        return scene.events(EventType::fired).at(0).target;
    };
    EXPECT_EQ(target({{2, tiles(2)}, {1, tiles(6)}}), point(6.5, 0.5))
        << "6/9 > 2/4, though further from home";
    EXPECT_EQ(target({{1, tiles(4)}, {2, tiles(2)}}), point(6.5, 1.5)) << "2/4 > 4/9, though it walked less";
    EXPECT_EQ(target({{1, tiles(4.5)}, {2, tiles(2)}}), point(5, 0.5));
    EXPECT_EQ(target({{2, tiles(2)}, {1, tiles(4.5)}}), point(6.5, 1.5));
    EXPECT_EQ(target({{2, tiles(2)}, {1, tiles(4.5) + kHair}}), (Point{tiles(5) + kHair, tiles(0.5)}));
}

TEST(Towers, FireInOrderOfId) {
    Scene scene;
    scene.add_dummy(tiles(4));
    scene.order(command::place(kGunner, 5, 3));
    scene.order(kPlaceArcher);
    EXPECT_EQ(scene.at(1).bullets.at(0).kind, kGunner);
    EXPECT_EQ(scene.now().bullets.at(1).kind, kArcher);
}

TEST(Upgrades, LeaveARunningCooldownAndBulletsInFlightAlone) {
    Game game = small_game();
    game.towers[0].interval[1] = {20};
    game.towers[0].damage[1] = hp(10);
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.order(kPlaceArcher);
    scene.at(5);
    scene.order(command::upgrade(kArcher));
    EXPECT_EQ(scene.hp_at(13), std::vector{hp(75)});
    EXPECT_EQ(scene.hp_at(73), std::vector{hp(65)});
    EXPECT_EQ(shots_until(scene, 101), (std::vector<std::int64_t>{1, 61, 81, 101}));
}

TEST(Upgrades, WidenTheRangeOfAnIdleTowerAtOnce) {
    Game game = small_game();
    game.towers[0].range[0] = tiles(1);
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.order(kPlaceArcher);
    scene.at(50);
    scene.order(command::upgrade(kArcher));
    EXPECT_EQ(shots_until(scene, 60), std::vector<std::int64_t>{51});
}

TEST(Upgrades, BelongToTheKindAndSetItsPrices) {
    Game game = small_game();
    game.towers[0].cost = {{{10}, {20}, {5}}};
    game.towers[0].upgrade_cost = {{{100}, {300}}};
    Scene scene(game);
    const auto coins_after = [&](const Command& command) {
        scene.order(command);
        return scene.now().globals.coins.raw;
    };
    EXPECT_EQ(coins_after(command::place(kArcher, 0, 0)), 990);
    EXPECT_EQ(coins_after(command::upgrade(kArcher)), 890);
    EXPECT_EQ(coins_after(command::place(kArcher, 1, 0)), 870);
    EXPECT_EQ(coins_after(command::upgrade(kArcher)), 570);
    EXPECT_EQ(coins_after(command::place(kArcher, 2, 0)), 565);
    EXPECT_EQ(coins_after(command::place(kAxeman, 3, 0)), 515);
    for (const Tower& tower : scene.now().towers) EXPECT_EQ(tower.level, tower.kind == kArcher ? 2 : 0);
}

TEST(Bullets, FirstMoveInTheStepAfterTheShotAndStrikeOnTouchingTheBox) {
    Scene scene;
    scene.add_dummy(tiles(4));
    scene.order(kPlaceArcher);
    EXPECT_EQ(scene.at(1).bullets.at(0).at, point(4.5, 3.5));
    EXPECT_EQ(scene.at(2).bullets.at(0).at, point(4.5, 3.375));
    EXPECT_EQ(scene.hp_at(12), std::vector{hp(100)});
    EXPECT_EQ(scene.hp_at(13), std::vector{hp(75)});
    EXPECT_TRUE(scene.now().bullets.empty());
}

TEST(Bullets, ASlantedStepIsCutTowardZero) {
    Scene scene;
    scene.add_dummy(tiles(5.5));
    scene.order(kPlaceArcher);
    // 8192 * (1.5, -2) / 2.5 = (4915.2, -6553.6)
    EXPECT_EQ(scene.at(1).bullets.at(0).step, (Point{{4915}, {-6553}}));
}

Game game_with_one_slow_shot() {
    Game game = small_game();
    game.towers[0].bullet.speed = Speed{1024};
    game.towers[0].interval.fill(kMaxTick);
    return game;
}

TEST(Bullets, NeitherHomeNorLeadAndEndOffTheMap) {
    Scene scene(game_with_one_slow_shot());
    scene.add_walker(tiles(4 - 1.0 / 64));
    scene.order(kPlaceArcher);
    // Its target has walked 1.5 tiles on when it reaches the road, and the map's edge is 3.5 * 64 steps away.
    EXPECT_EQ(scene.at(225).bullets.at(0).at, point(4.5, 0));
    EXPECT_TRUE(scene.at(226).bullets.empty());
    EXPECT_EQ(scene.hp_at(226), std::vector{hp(100)});
}

TEST(Bullets, CanStrikeAnEnemyThatTheyWereNotAimedAt) {
    Scene scene(game_with_one_slow_shot());
    scene.add_walker(tiles(4 - 1.0 / 64));
    scene.add_walker(tiles(2.5));
    scene.order(kPlaceArcher);
    EXPECT_EQ(scene.hp_at(97), (std::vector{hp(100), hp(75)}));  // 1 + 1.5 * 64
}

TEST(Bullets, StrikeTheFirstBoxOnTheirPathEvenAt600TilesASecond) {
    Scene scene;
    for (const double walked : {8, 5, 5, 1}) scene.add_dummy(tiles(walked));
    scene.add_bullet(kArcher, point(2.5, 1.5), {kMaxSpeed * kOneTick, {}}, hp(25));
    EXPECT_EQ(scene.hp_at(1), (std::vector{hp(100), hp(75), hp(100), hp(100)}));
    EXPECT_EQ(scene.events(EventType::struck).at(0).at, point(5, 1.5));
}

TEST(Bullets, StrikeInTheStepThatWouldTakeThemOffTheMap) {
    Game game = small_game();
    game.towers[0].bullet.speed = kMaxSpeed;
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.order(kPlaceArcher);
    EXPECT_EQ(scene.hp_at(2), std::vector{hp(75)});
}

TEST(Bullets, TouchAnEdgeOrACornerButNothingBeyond) {
    const auto strikes = [](Point from, Point stride) {
        Scene scene;
        scene.add_dummy(tiles(4));  // Its box is from (4, 1) to (5, 2).
        scene.add_bullet(kArcher, from, stride, hp(100));
        return scene.at(1).globals.kills == 1;
    };
    EXPECT_TRUE(strikes(point(1, 2), point(8, 0)));
    EXPECT_FALSE(strikes({tiles(1), tiles(2) + kHair}, point(8, 0)));
    EXPECT_TRUE(strikes(point(4.5, 2.5), point(1, -1)));
    EXPECT_FALSE(strikes({tiles(4.5) + kHair, tiles(2.5)}, point(1, -1)));
}

TEST(Bullets, Fly32TilesOrTwiceTheirTowersRange) {
    for (const auto& [range, steps] : {std::pair(3, 32 * 8), std::pair(20, 40 * 8)}) {
        Scene scene(game_with_range(tiles(range), draw_map({"..1H" + std::string(50, '.')})));
        scene.add_dummy({});
        scene.order(command::place(kArcher, 0, 0));
        scene.at(1);
        scene.order(command::kill_all());
        EXPECT_EQ(scene.at(steps).bullets.size(), 1);
        EXPECT_EQ(scene.at(1 + steps).bullets.size(), 0);
    }
}

TEST(Splash, IsMeasuredFromThePointOfContact) {
    // Contact is at (4.5, 2), so it covers sqrt(2² - 0.5²) = 1.93649 tiles of road each way: 126,909.9 units.
    Scene scene;
    for (const int aside : {0, -126'909, 126'909, -126'910, 126'910})
        scene.add_dummy(tiles(4) + Length{aside});
    scene.add_bullet(kGunner, point(4.5, 3), point(0, -2), hp(25));
    EXPECT_EQ(scene.hp_at(1), (std::vector{hp(75), hp(75), hp(75), hp(100), hp(100)}));
}

TEST(Splash, AlwaysHurtsTheEnemyThatWasStruck) {
    Game game = small_game();
    game.towers[2].bullet.splash = tiles(0.25);
    Scene scene(game);
    scene.add_dummy(tiles(4));
    scene.add_dummy(tiles(4));
    scene.add_bullet(kGunner, point(4.5, 3), point(0, -2), hp(25));
    EXPECT_EQ(scene.hp_at(1), (std::vector{hp(75), hp(100)}));
}

TEST(Splash, CarriesTheBulletsSlow) {
    Game game = small_game();
    game.towers[2].bullet.slow = kStandardSlow.amount;
    Scene scene(game);
    scene.add_walker(tiles(4));
    scene.add_walker(tiles(5));
    scene.strike_first(kGunner, hp(25));
    EXPECT_EQ(scene.at(1).enemies.at(1).slow_until, Tick{61});
}

}  // namespace
}  // namespace redoubt::test
