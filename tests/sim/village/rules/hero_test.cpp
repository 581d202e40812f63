#include "sim/village/rules/constants.hpp"
#include "tests/sim/village/rules/scene.hpp"

namespace redoubt::test {
namespace {

Game game_with_drops(Chance chance = kCertain) {
    Game game = small_game();
    game.enemies[0].drop_chance = chance;
    return game;
}

/// Has a bullet kill an enemy in step 1. With a certain drop, the first coin jumps to the left.
void drop_coin(Scene& scene, Length walked) {
    scene.add_dummy(walked);
    scene.strike_first(kArcher, hp(100));
    scene.at(1);
}

TEST(Coins, EachKillInOrderOfIdDrawsTheDropAndThenItsSide) {
    using Drops = std::vector<std::pair<Length, Direction>>;
    const auto drops = [](Chance chance) {
        Scene scene(game_with_drops(chance));
        for (const double walked : {4.0, 5.0, 3.0, 2.5}) scene.add_dummy(tiles(walked));
        scene.strike_first(kGunner, hp(100));
        Drops found;
        for (const Drop& drop : scene.at(1).drops) found.emplace_back(drop.from.x, drop.side);
        return found;
    };
    // The draws begin a15c, 7b47, ba1d, 83d2, bfa4, cbed. One below the chance drops, and below 8000 is left.
    EXPECT_EQ(drops({0xa15d}), (Drops{{tiles(4.5), Direction::left}, {tiles(3.5), Direction::right}}));
    EXPECT_EQ(drops({0xa15c}), (Drops{{tiles(5.5), Direction::right}, {tiles(3.5), Direction::right}}));
}

TEST(Coins, AKillDrawsEvenWhenNothingCanDrop) {
    Scene scene;
    drop_coin(scene, tiles(4));
    EXPECT_TRUE(scene.now().drops.empty());
    EXPECT_EQ(scene.now().globals.draw(65536), 0x7b47);
}

TEST(Coins, JumpFor45TicksRestAndVanishAfter600) {
    Scene scene(game_with_drops());
    drop_coin(scene, tiles(4));
    EXPECT_EQ(scene.now().drops.at(0).at, point(4.5, 1.5));
    // After 0.25 s it has risen 0.75 and fallen 5.1 * 0.25² = 0.31875 tiles: 20,889.6 units.
    EXPECT_EQ(scene.at(16).drops.at(0).at, (Point{tiles(4), tiles(0.75) + Length{20'889}}));
    // After 0.75 s it has risen 2.25 and fallen 5.1 * 0.75² = 2.86875 tiles: 188,006.4 units.
    const Point rest{tiles(3), tiles(-0.75) + Length{188'006}};
    EXPECT_EQ(scene.at(46).drops.at(0).at, rest);
    EXPECT_EQ(scene.at(600).drops.at(0).at, rest);
    EXPECT_TRUE(scene.at(601).drops.empty());
    EXPECT_EQ(scene.now().globals.coins, Coins{1000});
}

TEST(Coins, StayInsideTheMap) {
    Game game = small_game(draw_map({"1>>>>>>>>>>H"}));
    game.enemies[0].drop_chance = kCertain;
    Scene scene(game);
    drop_coin(scene, {});
    EXPECT_EQ(scene.at(46).drops.at(0).at, point(0, 1));
}

TEST(Coins, ArePickedUpWhenTheirCentreIsInTheHerosBox) {
    Scene scene(game_with_drops());
    drop_coin(scene, tiles(4));
    scene.at(100);
    scene.order(command::teleport({tiles(4) + kHair, tiles(2)}));
    EXPECT_EQ(scene.at(101).globals.coins, Coins{1000});
    scene.order(command::teleport(point(4, 2)));
    EXPECT_EQ(scene.at(102).globals.coins, Coins{1010});
    EXPECT_TRUE(scene.now().drops.empty());
}

TEST(Coins, CanBeCaughtInTheAirAndInTheStepOfTheirDrop) {
    Scene under_the_hero(game_with_drops());
    drop_coin(under_the_hero, tiles(7));
    EXPECT_EQ(under_the_hero.now().globals.coins, Coins{1010});

    Scene beside_it(game_with_drops());
    drop_coin(beside_it, tiles(9));  // The box ends at x = 9, which is 0.5 tiles or 15 ticks away.
    EXPECT_EQ(beside_it.at(15).globals.coins, Coins{1000});
    EXPECT_EQ(beside_it.at(16).globals.coins, Coins{1010});
}

TEST(StepOrder, CoinsComeBeforeTheHeroMoves) {
    Scene scene(game_with_drops());
    drop_coin(scene, tiles(4));
    scene.order(command::move(-1, 0));
    EXPECT_EQ(scene.at(65).hero.at, point(4, 2));
    EXPECT_EQ(scene.now().globals.coins, Coins{1000});
    EXPECT_EQ(scene.at(66).globals.coins, Coins{1010});
}

TEST(Hero, StartsAtTheCentreFacingLeftWithFullMana) {
    const Hero hero = Scene(small_game(draw_map({"1>>>H"}))).now().hero;
    EXPECT_EQ(hero.at, point(2.5, 0.5));
    EXPECT_EQ(hero.facing, Direction::left);
    EXPECT_EQ(hero.mana, hp(100));
}

TEST(Hero, FacesTheWayItMovesAndIsNoFasterOnADiagonal) {
    struct Case {
        int dx, dy;
        std::int64_t stride;  // 4096 / sqrt(2) = 2896.3
        Direction facing;
    };
    using enum Direction;
    for (const auto [dx, dy, stride, facing] :
         {Case{1, 0, 4096, right}, Case{-1, 0, 4096, left}, Case{0, -1, 4096, up}, Case{0, 1, 4096, down},
          Case{1, 1, 2896, right}, Case{1, -1, 2896, right}, Case{-1, 1, 2896, left}}) {
        Scene scene;
        scene.order(command::move(dx, dy));
        scene.at(10);
        scene.order(command::move(0, 0));
        const Hero hero = scene.at(20).hero;
        EXPECT_EQ(hero.at - point(8, 2), (Point{{10 * stride * dx}, {10 * stride * dy}}));
        EXPECT_EQ(hero.facing, facing);
    }
}

TEST(Hero, KeepsItsCentreInsideTheMap) {
    Scene scene;
    scene.order(command::move(1, 1));
    EXPECT_EQ(scene.at(500).hero.at, point(16, 4));
    scene.order(command::move(-1, -1));
    EXPECT_EQ(scene.at(1000).hero.at, point(0, 0));
}

TEST(Hero, TurnsInTheStepAndNeitherMovesNorTurnsWhileAnAttackRuns) {
    for (const Command& attack : {command::flash(), command::impact()}) {
        Scene scene;
        scene.order(command::move(1, 0));
        scene.order(attack);
        EXPECT_EQ(scene.at(30).hero.at, point(8, 2));
        EXPECT_EQ(scene.now().hero.facing, Direction::left);
        EXPECT_EQ(scene.at(31).hero.at, point(8.0625, 2));
        EXPECT_EQ(scene.now().hero.facing, Direction::right);
    }
}

/// Whether an attack to the left from x = 10.5, `aside` below the road, hurts an enemy.
bool reaches(const Command& attack, Length walked, Length aside = {}) {
    Scene scene;
    scene.add_dummy(walked);
    scene.order(command::teleport({tiles(10.5), tiles(1.5) + aside}));
    scene.order(attack);
    return scene.hp_at(1).at(0) < hp(100);
}

TEST(Attacks, CoverTheirRectangleFromTheEdgeOfTheHerosBox) {
    struct Case {
        Command attack;
        Length reach, half_width;
    };
    // 300/48 by 68/48 and 60/48 by 140/48. Half the widths are 46,421.3 and 95,573.3 units.
    for (const auto& [attack, reach, half_width] :
         {Case{command::flash(), tiles(6.25), {46'421}}, Case{command::impact(), tiles(1.25), {95'573}}}) {
        SCOPED_TRACE(attack.spec().name);
        EXPECT_TRUE(reaches(attack, tiles(9), half_width));
        EXPECT_TRUE(reaches(attack, tiles(9) - reach, -half_width));
        EXPECT_FALSE(reaches(attack, tiles(9) + kHair));
        EXPECT_FALSE(reaches(attack, tiles(9) - reach - kHair));
        EXPECT_FALSE(reaches(attack, tiles(9), half_width + kHair));
        EXPECT_FALSE(reaches(attack, tiles(9), -half_width - kHair));
    }
}

TEST(Attacks, TurnWithTheHero) {
    const auto corners = [](Direction facing) {
        const Box box = AttackShape{tiles(4), tiles(1)}.area({{}, point(10, 20), facing});
        return std::pair(box.min, box.max);
    };
    EXPECT_EQ(corners(Direction::left), std::pair(point(5, 19.5), point(9, 20.5)));
    EXPECT_EQ(corners(Direction::right), std::pair(point(11, 19.5), point(15, 20.5)));
    EXPECT_EQ(corners(Direction::up), std::pair(point(9.5, 15), point(10.5, 19)));
    EXPECT_EQ(corners(Direction::down), std::pair(point(9.5, 21), point(10.5, 25)));
}

TEST(Attacks, DealExactlyHalfASecondsDamageFromWhereTheyBegan) {
    Scene scene;
    scene.add_dummy(tiles(4));
    scene.order(command::flash());
    // 20 hp are 20,480 units, and a thirtieth of that is 682.67.
    EXPECT_EQ(scene.hp_at(1), std::vector{hp(100) - Hp{682}});
    EXPECT_EQ(scene.hp_at(2), std::vector{hp(100) - Hp{1365}});
    scene.order(command::teleport({}));
    EXPECT_EQ(scene.hp_at(30), std::vector{hp(80)});
    EXPECT_EQ(scene.hp_at(100), std::vector{hp(80)});
}

TEST(Attacks, CanOverlap) {
    Scene scene;
    scene.add_dummy(tiles(6));
    scene.order(command::flash());
    scene.at(10);
    scene.order(command::impact());
    EXPECT_EQ(scene.hp_at(100), std::vector{hp(100 - 20 - 30)});
}

TEST(Attacks, OnlyImpactSlowsAndEachOfItsTicksRestartsTheSlow) {
    for (const auto& [attack, until] : {std::pair(command::flash(), 0), std::pair(command::impact(), 90)}) {
        Scene scene;
        scene.add_walker(tiles(5.5));
        scene.order(attack);
        EXPECT_EQ(scene.at(30).enemies.at(0).slow_until, Tick{until});
    }
}

TEST(Attacks, KillOnceAndWithoutADropOrADraw) {
    Scene scene(game_with_drops());
    scene.add_dummy(tiles(6), Hp{1});
    scene.order(command::flash());
    scene.order(command::impact());
    EXPECT_EQ(scene.at(1).globals.kills, 1);
    EXPECT_TRUE(scene.now().drops.empty());
    EXPECT_EQ(scene.now().globals.draw(65536), 0xa15c);
}

TEST(Attacks, FlashWaitsForItsEndAndForItsIntervalSinceItBegan) {
    Scene scene;
    scene.order(command::flash());
    for (const auto& [tick, refusal] :
         {std::pair(29, Refusal::attack_running), std::pair(30, Refusal::cooling_down),
          std::pair(59, Refusal::cooling_down), std::pair(60, Refusal::none)}) {
        scene.at(tick);
        EXPECT_EQ(scene.attempt(command::flash()), refusal) << tick;
    }
}

TEST(Mana, IsAllSpentAndRefillsEvenlyInExactlyItsInterval) {
    Scene scene;
    scene.at(7);
    scene.order(command::impact());
    EXPECT_EQ(scene.now().hero.mana, Hp{});
    EXPECT_EQ(scene.at(7 + 1).hero.mana, Hp{170});  // 102,400 / 600 = 170.67
    EXPECT_EQ(scene.at(7 + 300).hero.mana, hp(50));
    EXPECT_EQ(scene.at(7 + 599).hero.mana, hp(100) - Hp{171});
    EXPECT_EQ(scene.attempt(command::impact()), Refusal::too_little_mana);
    EXPECT_EQ(scene.at(7 + 600).hero.mana, hp(100));
    EXPECT_EQ(scene.at(700).hero.mana, hp(100));
    scene.order(command::impact());
}

}  // namespace
}  // namespace redoubt::test
