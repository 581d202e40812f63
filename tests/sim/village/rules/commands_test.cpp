#include <set>
#include <string_view>

#include "tests/sim/village/rules/scene.hpp"

namespace redoubt::test {
namespace {

Game game_with_room_for(std::size_t max_alive) {
    Game game = small_game();
    game.max_alive = max_alive;
    game.enemies[0].drop_chance = kCertain;
    return game;
}

TEST(Cheats, AndNothingElseMarkThePlay) {
    using namespace command;
    Scene honest;
    for (const Command& fair : {place(kArcher, 0, 0), upgrade(kArcher), move(1, 0), flash(), impact()})
        honest.order(fair);
    EXPECT_FALSE(honest.now().globals.cheated);
    for (const Command& cheat : {god(false), infinite_mana(false), give_coins({}), give_hp({}), give_mana({}),
                                 teleport({}), kill_all(), wave(1), spawn(kGrunt, 1)}) {
        Scene scene;
        scene.order(cheat);
        EXPECT_TRUE(scene.now().globals.cheated) << cheat.spec().name;
    }
}

TEST(Cheats, GodCountsLeaksButTheyCostNothing) {
    Scene scene;
    scene.add_walker(tiles(14));
    scene.add_walker(tiles(13));
    scene.order(command::god(true));
    EXPECT_EQ(scene.at(32).globals.leaks, 1);
    EXPECT_EQ(scene.now().globals.home_hp, hp(10));
    scene.order(command::god(false));
    EXPECT_EQ(scene.at(96).globals.home_hp, hp(9));
}

TEST(Cheats, InfiniteManaNeitherSpendsNorNeedsAny) {
    Scene scene;
    scene.order(command::infinite_mana(true));
    scene.order(command::impact());
    EXPECT_EQ(scene.now().hero.mana, hp(100));
    scene.at(29);
    EXPECT_EQ(scene.attempt(command::impact()), Refusal::attack_running);
    scene.at(30);
    scene.order(command::infinite_mana(false));
    scene.order(command::impact());
    scene.at(60);
    scene.order(command::infinite_mana(true));
    scene.order(command::impact());
    EXPECT_EQ(scene.now().hero.mana, hp(5));  // 30 of 600 ticks
}

TEST(Cheats, GiveAddsCoinsHomeHpOrManaUpTo100) {
    Scene scene;
    scene.order(command::impact());
    scene.order(command::give_coins({1'000'000'000}));
    scene.order(command::give_hp(hp(1e9)));
    scene.order(command::give_mana(hp(60.5)));
    EXPECT_EQ(scene.now().globals.coins, Coins{1'000'001'000});
    EXPECT_EQ(scene.now().globals.home_hp, hp(1e9 + 10));
    EXPECT_EQ(scene.now().hero.mana, hp(60.5));
    scene.order(command::give_mana(hp(60.5)));
    EXPECT_EQ(scene.now().hero.mana, hp(100));
}

TEST(Cheats, TeleportReachesTheMapsVeryCorner) {
    Scene scene;
    scene.order(command::teleport(point(16, 4)));
    EXPECT_EQ(scene.now().hero.at, point(16, 4));
}

TEST(Cheats, KillAllCountsKillsAndDropsNothing) {
    Scene scene(game_with_room_for(10));
    scene.order(command::spawn(kGrunt, 1, 5));
    scene.order(command::kill_all());
    EXPECT_EQ(scene.now().globals.kills, 5);
    EXPECT_TRUE(scene.now().enemies.empty());
    EXPECT_TRUE(scene.now().drops.empty());
}

TEST(Cheats, WaveStartsACountdownKeepsTheLivingAndPaysNothing) {
    Game game = small_game();
    game.waves = {{{30}, {10}, {{{}, 1, kGrunt}, {kOneWhole, 1, kGrunt}}}, {{}, {200}, {{{}, 1, kPriest}}}};
    Scene scene(game);
    scene.at(20);
    scene.order(command::wave(2));
    EXPECT_EQ(scene.at(220).enemies.size(), 1) << "the rest of wave 1 is dropped";
    EXPECT_EQ(scene.at(221).enemies.at(1).kind, kPriest);
    EXPECT_EQ(scene.now().globals.coins, Coins{1000});
    scene.order(command::wave(1));
    EXPECT_EQ(scene.at(232).enemies.at(2).kind, kGrunt);
}

TEST(Cheats, SpawnSpreadsEnemiesOverTheFirstHalfOfTheRoute) {
    Scene scene;
    scene.order(command::spawn(kGrunt, 1, 4));
    std::vector<Point> places;
    for (const Enemy& enemy : scene.now().enemies) places.push_back(enemy.at);
    // 7.5 / 4 = 1.875 tiles apart.
    EXPECT_EQ(places, (std::vector{point(0.5, 1.5), point(2.375, 1.5), point(4.25, 1.5), point(6.125, 1.5)}));
}

TEST(Refusals, EachHasItsReasonAndChangesNothing) {
    using namespace command;
    using enum Refusal;
    Game game = game_with_room_for(3);
    game.settings.start_coins = {50 + 9 * 75 + 49};
    Scene scene(game);
    for (const Command& given : {place(kArcher, 4, 3), flash(), impact()}) scene.order(given);
    for (int level = 0; level < 9; ++level) scene.order(upgrade(kArcher));
    const State before = scene.at(30);

    const std::vector<std::pair<Command, Refusal>> cases = {
        {place(TowerKindId{3}, 0, 0), no_such_kind},
        {{Verb::upgrade, {-1}}, no_such_kind},
        {{Verb::upgrade, {256}}, no_such_kind},
        {spawn(EnemyKindId{2}, 1), no_such_kind},
        {place(kArcher, 16, 0), off_the_map},
        {place(kArcher, 0, -1), off_the_map},
        {{Verb::place, {0, std::int64_t{1} << 32, 0}}, off_the_map},
        {teleport({-kHair, {}}), off_the_map},
        {teleport({{}, tiles(4) + kHair}), off_the_map},
        {place(kArcher, 0, 1), not_buildable},
        {place(kArcher, 1, 1), not_buildable},
        {place(kArcher, 15, 1), not_buildable},
        {place(kArcher, 14, 3), not_buildable},
        {place(kAxeman, 4, 3), tile_taken},
        {place(kAxeman, 0, 0), too_few_coins},
        {upgrade(kAxeman), too_few_coins},
        {upgrade(kArcher), top_level},
        {move(2, 0), bad_direction},
        {move(0, -2), bad_direction},
        {flash(), cooling_down},
        {impact(), too_little_mana},
        {give_coins({-1}), bad_amount},
        {give_coins({1'000'000'001}), bad_amount},
        {give_hp(hp(1e9) + Hp{1}), bad_amount},
        {give_mana({INT64_MIN}), bad_amount},
        {wave(0), no_such_wave},
        {wave(2), no_such_wave},
        {spawn(kGrunt, 2), no_such_spawn_point},
        {spawn(kGrunt, (std::int64_t{1} << 32) + 1), no_such_spawn_point},
        {spawn(kGrunt, 1, 0), bad_count},
        {spawn(kGrunt, 1, 4), too_many_enemies},
        {spawn(kGrunt, 1, INT64_MAX), too_many_enemies},
    };
    for (const auto& [given, refusal] : cases) {
        EXPECT_EQ(describe(scene.attempt(given)), describe(refusal)) << given.spec().name;
        EXPECT_TRUE(scene.now() == before) << given.spec().name;
    }

    scene.order(give_coins({1}));
    scene.order(place(kAxeman, 0, 0));
    EXPECT_EQ(scene.now().globals.coins, Coins{}) << "the exact price is enough";
}

TEST(Refusals, EachHasWordsOfItsOwn) {
    std::set<std::string_view> seen;
    for (int i = 0; i <= static_cast<int>(Refusal::too_many_enemies); ++i)
        EXPECT_TRUE(seen.insert(describe(static_cast<Refusal>(i))).second) << i;
}

TEST(Limits, ThePurseAndHomeHpSaturate) {
    constexpr std::int64_t kCeiling = 9'007'199'254'740'991;  // 2^53 - 1
    Game game = game_with_room_for(10);
    game.waves = {{{30}, {5}}};
    Scene scene(game);
    scene.edit([](State& state) { state.globals.coins.raw = state.globals.home_hp.raw = kCeiling - 1; });
    scene.order(command::give_coins({2}));
    scene.order(command::give_hp(hp(1)));
    scene.add_dummy(tiles(7));
    scene.strike_first(kArcher, hp(100));
    const Globals globals = scene.at(5).globals;
    EXPECT_EQ(scene.events(EventType::collected).size(), 1);
    EXPECT_EQ(globals.outcome, Outcome::won);
    EXPECT_EQ(globals.coins, Coins{kCeiling});
    EXPECT_EQ(globals.home_hp, Hp{kCeiling});
}

TEST(Limits, TheGreatestDamageKillsTheGreatestHpExactly) {
    Game game = small_game();
    game.enemies[0].hp = kMaxHp;
    game.hero.flash_damage = game.hero.impact_damage = kMaxHp;
    Scene scene(game);
    scene.add_dummy(tiles(6), kMaxHp);
    scene.order(command::flash());
    scene.order(command::impact());
    EXPECT_EQ(scene.at(29).globals.kills, 0);
    EXPECT_EQ(scene.at(30).globals.kills, 1);
}

TEST(Limits, AnEntryWaitsForRoomAndTheNextCountsFromThen) {
    Game game = game_with_room_for(2);
    game.waves = {{{}, {10}, {{{}, 1, kGrunt}, {kOneWhole, 1, kGrunt}}}};
    Scene scene(game);
    scene.order(command::spawn(kGrunt, 1, 2));
    EXPECT_EQ(scene.at(50).globals.spawned, 2);
    scene.order(command::kill_all());
    EXPECT_EQ(scene.at(51).globals.spawned, 3);
    EXPECT_EQ(scene.at(170).globals.spawned, 3);
    EXPECT_EQ(scene.at(171).globals.spawned, 4);
}

TEST(Limits, ATowerHoldsItsFireUntilThereIsRoom) {
    Scene scene(game_with_room_for(1));
    scene.add_dummy(tiles(4));
    scene.order(command::place(kArcher, 4, 3));
    scene.order(command::place(kGunner, 5, 3));
    EXPECT_EQ(scene.at(12).bullets.size(), 1);
    EXPECT_EQ(scene.now().bullets.at(0).kind, kArcher);
    EXPECT_EQ(scene.at(13).bullets.at(0).kind, kGunner);
}

TEST(Limits, ACoinWithNoRoomIsDrawnForButTakesNoId) {
    Scene scene(game_with_room_for(1));
    for (const int tick : {1, 2}) {
        scene.add_dummy(tiles(2));
        scene.strike_first(kArcher, hp(100));
        scene.at(tick);
    }
    EXPECT_EQ(scene.now().drops.size(), 1);
    EXPECT_EQ(scene.now().globals.last_id, Id{5});
    EXPECT_EQ(scene.now().globals.draw(65536), 0xbfa4) << "the fifth of the published draws";
}

}  // namespace
}  // namespace redoubt::test
