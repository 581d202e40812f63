#include <string>

#include "tests/sim/village/rules/scene.hpp"

namespace redoubt::test {
namespace {

std::vector<Event> history_of(const Scene& scene) {
    const std::span<const Event> recent = scene.world().history.recent();
    return {recent.begin(), recent.end()};
}

TEST(Events, TellTheStoryOfAPlay) {
    Game game = small_game();
    game.enemies[1].drop_chance = kCertain;
    Scene scene(game);
    scene.add_dummy(tiles(4), hp(30), kPriest);
    scene.add_walker(tiles(14));
    scene.order(command::place(kAxeman, 4, 3));
    scene.order(command::upgrade(kGunner));
    scene.order(command::teleport(point(4.5, 1.5)));
    scene.at(80);
    scene.order(command::impact());
    scene.order(command::flash());

    using enum EventType;
    const Point priest = point(4.5, 1.5);
    const Point tower = point(4.5, 3.5);
    const Point contact = point(4.5, 2);
    const std::vector<Event> expected = {
        {{0}, built, Id{3}, 1, tower},         {{0}, upgraded, Id::none, 2},
        {{1}, fired, Id{3}, 1, tower, priest}, {{13}, struck, Id{4}, 1, contact},
        {{13}, hit, Id{1}, 1, priest},         {{32}, leaked, Id{2}, 0, point(15, 1.5)},
        {{60}, healed, Id{1}, 1, priest},      {{61}, fired, Id{3}, 1, tower, priest},
        {{73}, struck, Id{5}, 1, contact},     {{73}, died, Id{1}, 1, priest},
        {{73}, collected, Id{6}, 0, priest},   {{80}, impact, Id::none, 0, priest},
        {{80}, flash, Id::none, 0, priest},
    };
    EXPECT_EQ(history_of(scene), expected);
}

TEST(Events, OfAStepComeByTypeAndIdWithOneHitAnEnemyAndThenThoseOfCommands) {
    Scene scene;
    for (const double walked : {4, 5, 3}) scene.add_dummy(tiles(walked));
    scene.strike_first(kGunner, hp(1));
    scene.strike_first(kGunner, hp(1));
    scene.at(1);
    scene.order(command::place(kArcher, 15, 3));
    scene.at(2);

    using enum EventType;
    using Told = std::vector<std::pair<EventType, Id>>;
    Told told;
    for (const Event& event : history_of(scene)) told.emplace_back(event.type, event.subject);
    EXPECT_EQ(
        told,
        (Told{{struck, Id{4}}, {struck, Id{5}}, {hit, Id{1}}, {hit, Id{2}}, {hit, Id{3}}, {built, Id{6}}}));
}

TEST(Events, AreForgottenAfterTwoSeconds) {
    Scene scene;
    scene.at(5);
    scene.order(command::flash());
    scene.at(6);
    scene.order(command::impact());
    for (const auto& [tick, remembered] : {std::pair(124, 2), std::pair(125, 1), std::pair(126, 0)}) {
        scene.at(tick);
        EXPECT_EQ(std::ssize(history_of(scene)), remembered) << tick;
    }
}

TEST(Events, AreNotKeptUntilAskedFor) {
    const Game game = small_game();
    World world(game, 0);
    apply(world, command::flash());
    world.history.keep();
    apply(world, command::impact());
    ASSERT_EQ(world.history.recent().size(), 1);
    EXPECT_EQ(world.history.recent()[0].type, EventType::impact);
}

/// A sound state at tick 1, with enemies 3 and 4, towers 7 and 8, drops 9 and 10, and bullets 11 and 12.
State busy_state(const Game& game) {
    Scene scene(game);
    for (const double walked : {1, 1, 4}) scene.add_walker(tiles(walked));
    scene.add_walker(tiles(5), hp(100), kPriest);
    scene.strike_first(kArcher, hp(100));
    scene.strike_first(kArcher, hp(100));
    scene.order(command::place(kArcher, 4, 3));
    scene.order(command::place(kArcher, 5, 3));
    return scene.at(1);
}

struct PlantedFlaw {
    const char* words;
    void (*plant)(State&);
};

void expect_found(std::initializer_list<PlantedFlaw> flaws) {
    Game game = small_game();
    game.enemies[0].drop_chance = kCertain;
    game.max_alive = 4;
    const State sound = busy_state(game);
    ASSERT_EQ(find_flaw(game, sound).value_or(""), "");
    for (const auto& [words, plant] : flaws) {
        State state = sound;
        plant(state);
        const std::string found = find_flaw(game, state).value_or("nothing");
        EXPECT_NE(found.find(words), std::string::npos) << "planted: " << words << "; found: " << found;
    }
}

TEST(Flaws, AreFoundInTheTally) {
    expect_found({
        {"game has an impossible tick", [](State& s) { s.globals.tick = kMaxTick + kOneTick; }},
        {"game has an impossible wave", [](State& s) { s.globals.wave = 2; }},
        {"impossible entry", [](State& s) { s.globals.entry = 1; }},
        {"impossible wave_due", [](State& s) { s.globals.wave_due = Globals::kNothingDue; }},
        {"impossible home_hp", [](State& s) { s.globals.home_hp = {}; }},
        {"impossible home_hp", [](State& s) { s.globals.outcome = Outcome::lost; }},
        {"impossible coins", [](State& s) { s.globals.coins = {-1}; }},
        {"impossible last_id", [](State& s) { s.globals.last_id = Id{INT64_MAX}; }},
        {"impossible count of enemies", [](State& s) { ++s.globals.kills; }},
        {"impossible count of enemies", [](State& s) { s.globals.leaks = INT64_MAX; }},
    });
}

TEST(Flaws, AreFoundInTheHero) {
    expect_found({
        {"hero has an impossible position", [](State& s) { s.hero.at.x = -kHair; }},
        {"impossible mana", [](State& s) { s.hero.mana += Hp{1}; }},
        {"impossible mana", [](State& s) { s.hero.mana_spent_at = {2}; }},
        {"impossible facing", [](State& s) { s.hero.facing = Direction::none; }},
        {"impossible move", [](State& s) { s.hero.move_y = 2; }},
        {"impossible flash", [](State& s) { s.hero.flash = {{32}, {}, Direction::up}; }},
        {"impossible impact", [](State& s) { s.hero.impact = {{31}, {}, Direction::none}; }},
    });
}

TEST(Flaws, AreFoundInEachEntity) {
    expect_found({
        {"enemies[3] has an impossible kind", [](State& s) { s.enemies[0].kind = EnemyKindId{2}; }},
        {"enemies[3] has an impossible hp", [](State& s) { s.enemies[0].hp = {}; }},
        {"enemies[3] has an impossible hp", [](State& s) { s.enemies[0].hp += Hp{1}; }},
        {"enemies[3] has an impossible place", [](State& s) { s.enemies[0].at.y += kHair; }},
        {"enemies[3] has an impossible place", [](State& s) { s.enemies[0].walked += kTile; }},
        {"enemies[3] has an impossible place", [](State& s) { s.enemies[0].point = 2; }},
        {"enemies[3] has an impossible slow", [](State& s) { s.enemies[0].slow = {1}; }},
        {"enemies[3] has an impossible heal_at", [](State& s) { s.enemies[0].heal_at = {60}; }},
        {"enemies[4] has an impossible heal_at", [](State& s) { s.enemies[1].heal_at = {1}; }},
        {"towers[7] has an impossible kind", [](State& s) { s.towers[0].kind = TowerKindId{3}; }},
        {"towers[7] has an impossible tile", [](State& s) { s.towers[0].y = 1; }},
        {"towers[7] has an impossible tile", [](State& s) { s.towers[0].y = 4; }},
        {"towers[7] has an impossible level", [](State& s) { s.towers[0].level = 1; }},
        {"towers[7] has an impossible ready_at", [](State& s) { s.towers[0].ready_at = kMaxTick * 2; }},
        {"bullets[11] has an impossible kind", [](State& s) { s.bullets[0].kind = TowerKindId{3}; }},
        {"bullets[11] has an impossible position", [](State& s) { s.bullets[0].at.y = tiles(5); }},
        {"bullets[11] has an impossible step", [](State& s) { s.bullets[0].step.x = tiles(10) + kHair; }},
        {"bullets[11] has an impossible damage", [](State& s) { s.bullets[0].damage = {-1}; }},
        {"bullets[11] has an impossible spent_at", [](State& s) { s.bullets[0].spent_at = {1}; }},
        {"drops[9] has an impossible dropped_at", [](State& s) { s.drops[0].dropped_at = {2}; }},
        {"drops[9] has an impossible side", [](State& s) { s.drops[0].side = Direction::up; }},
        {"drops[9] has an impossible position", [](State& s) { s.drops[0].at.x += kHair; }},
    });
}

void make_last_drop_older(State& state) {
    Drop& drop = state.drops.back();
    drop.dropped_at = {};
    drop.at = drop_position(drop, state.globals.tick, straight_road().bounds());
}

TEST(Flaws, AreFoundBetweenEntities) {
    expect_found({
        {"upgrades do not match", [](State& s) { s.upgrades.pop_back(); }},
        {"upgrades do not match", [](State& s) { s.upgrades[1].level = 10; }},
        {"upgrades do not match", [](State& s) { s.upgrades[1].kind = kArcher; }},
        {"than the limit allows", [](State& s) { s.bullets.resize(5); }},
        {"enemies[3] has an impossible id", [](State& s) { std::swap(s.enemies[0], s.enemies[1]); }},
        {"bullets[13] has an impossible id", [](State& s) { s.bullets[1].id = Id{13}; }},
        {"share an id", [](State& s) { s.towers[0].id = Id{3}; }},
        {"share a tile", [](State& s) { s.towers[0].x = 5; }},
        {"not in order of age", make_last_drop_older},
    });
}

}  // namespace
}  // namespace redoubt::test
