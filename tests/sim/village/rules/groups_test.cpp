#include <gmock/gmock.h>

#include "tests/sim/village/rules/scene.hpp"

namespace redoubt::test {
namespace {

using testing::ElementsAre;

/// The step in which each enemy of the first so many ticks came.
std::vector<std::int64_t> spawn_steps(Scene& scene, std::int64_t ticks) {
    std::vector<std::int64_t> steps;
    for (std::int64_t tick = scene.world().tick().raw + 1; tick <= ticks; ++tick) {
        const std::int64_t before = scene.world().globals.spawned;
        steps.insert(steps.end(), scene.at(tick).globals.spawned - before, tick);
    }
    return steps;
}

TEST(Groups, FollowEachOtherOrRunSideBySide) {
    Game game = small_game();
    game.waves = {{.countdown = {100},
                   .entries = {{{}, 1, kGrunt, 3, kOneWhole / 2},
                               {kOneWhole, 1, kGrunt, 2, {}},
                               {{}, 1, kPriest, 2, kOneWhole, kOneWhole / 4}}}};
    Scene scene(game);
    EXPECT_THAT(spawn_steps(scene, 400), ElementsAre(101, 115, 131, 161, 175, 281, 281));
    EXPECT_EQ(scene.now().enemies[1].kind, kPriest);
}

TEST(Groups, MultiplyTheirHpWithTheWavesAndTheRounds) {
    Game game = small_game();
    game.settings.endless = {2, kOneWhole * 3 / 2};
    game.waves = {{},
                  {.entries = {{.interval = {}, .point = 1, .enemy = kPriest, .hp_factor = kOneWhole / 2}},
                   .hp_factor = kOneWhole * 4},
                  {}};
    for (const auto& [wave, full] : {std::pair(2, 200.0), {4, 300}, {8, 675}, {100'000, 1'000'000}}) {
        Scene scene(game);
        scene.order(command::wave(wave));
        scene.at(2);
        scene.strike_first(kArcher, hp(5));
        EXPECT_THAT(scene.hp_at(100), ElementsAre(hp(full))) << "it heals up to its own hp";
    }
}

/// Two waves of one enemy each, with countdowns of 10 s and rewards of 1 and 10.
Game two_waves(NextWave rule) {
    Game game = small_game();
    game.settings.next_wave = rule;
    game.settings.early_bonus = kOneWhole * 100;
    game.waves = {{{1}, kSecond * 10, {{{}, 1, kGrunt}}}, {{10}, kSecond * 10, {{{}, 1, kGrunt}}}};
    return game;
}

TEST(NextWave, MayCountDownOnceTheLastHasSpawnedAndEachPaysForItsOwnEnemies) {
    Scene scene(two_waves(NextWave::spawned));
    EXPECT_THAT(spawn_steps(scene, 1210), ElementsAre(601, 1202));
    scene.add_bullet(kArcher, scene.now().enemies.at(1).at, {}, hp(100));
    EXPECT_EQ(scene.at(1211).globals.coins, Coins{1010});
    scene.strike_first(kArcher, hp(100));
    EXPECT_EQ(scene.at(1212).globals.coins, Coins{1011});
    EXPECT_EQ(scene.at(1213).globals.outcome, Outcome::won);
    EXPECT_EQ(scene.now().globals.coins, Coins{1011});
}

TEST(NextWave, MayWaitForItsCallWhichPaysForEachWholeSecondThatItSkips) {
    Scene scene(two_waves(NextWave::called));
    EXPECT_THAT(spawn_steps(scene, 700), ElementsAre());
    scene.order(command::call_wave());
    EXPECT_EQ(scene.attempt(command::call_wave()), Refusal::no_wave_waiting);
    EXPECT_THAT(spawn_steps(scene, 702), ElementsAre(701));
    EXPECT_EQ(scene.now().globals.coins, Coins{1000});
    scene.order(command::call_wave());
    EXPECT_EQ(scene.now().globals.coins, Coins{1900});
}

TEST(Leaks, ComeAtTheDistanceThatTheRulesGive) {
    for (const auto& [distance, step] : {std::pair(0.0, 960), {0.5, 928}, {3, 768}, {99, 1}}) {
        Game game = small_game();
        game.settings.leak_distance = tiles(distance);
        Scene scene(game);
        scene.order(command::spawn(kGrunt, 1));
        EXPECT_EQ(scene.at(step - 1).globals.leaks, 0) << distance;
        EXPECT_EQ(scene.at(step).globals.leaks, 1) << distance;
    }
}

}  // namespace
}  // namespace redoubt::test
