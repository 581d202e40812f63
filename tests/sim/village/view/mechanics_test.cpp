#include <algorithm>
#include <bit>
#include <functional>
#include <set>

#include <gtest/gtest.h>

#include "sim/village/rules/apply.hpp"
#include "sim/village/rules/flight.hpp"
#include "sim/village/view/designs.hpp"
#include "sim/village/view/renderer.hpp"
#include "tests/sim/village/view/pictures.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

constexpr EnemyKindId kWalker{0};
constexpr EnemyKindId kFlyer{1};
constexpr EnemyKindId kArmoured{2};
constexpr EnemyKindId kHuge{3};
constexpr EnemyKindId kOffspring{4};

/// A kind of tower for each flight, whose id is that of the flight.
constexpr TowerKindId kind_with(Flight flight) { return static_cast<TowerKindId>(flight); }

Game mixed_game() {
    Game game{.map = test::draw_map({"................", "................", "................",
                                     "1>>>>>>>>>>>>>>H", "................", "................",
                                     "................", "................"})};
    game.routes = trace_routes(game.map).routes;
    constexpr Hp kHp = kOneHp * 100;
    constexpr Speed kSpeed{1000};
    game.enemies = {
        {.name = "a", .hp = kHp, .speed = kSpeed, .bounty = Coins{5}},
        {.name = "b", .hp = kHp, .speed = kSpeed, .is_flying = true},
        {.name = "c", .hp = kHp, .speed = kSpeed, .armor = kOneWhole},
        {.name = "d", .hp = kHp, .speed = kSpeed, .split = Split{"e", 3, kOffspring}, .size = kTile * 2},
        {.name = "e", .hp = kHp, .speed = kSpeed}};
    for (const std::string_view name : names_of(Flight{})) {
        TowerKind kind{.name = std::string(name),
                       .bullet = {.speed = Speed{8192}, .flight = static_cast<Flight>(game.towers.size())}};
        kind.range.fill(kTile * 3);
        kind.range[0] = kTile * 2;
        if (kind.bullet.flight == Flight::lobbed) {
            kind.bullet.splash = kTile * 2;
            kind.bullet.splash[0] = kTile;
        }
        game.towers.push_back(kind);
    }
    game.hero.exists = false;
    game.settings.upgrades = UpgradeRule::tower;
    game.waves.resize(3);
    return test::finished(game);
}

/// That game at 32 pixels a tile.
struct MixedPicture : testing::Test {
    static constexpr Tick kTime{600};
    static constexpr Point kOnRoad = tile_centre(8, 3);

    Game game = mixed_game();
    View view{{512, 278}};
    Camera camera = camera_for(game.map, view);
    Renderer renderer{game, own_skin(game)};
    State state{.globals = {.tick = kTime, .home_hp = kOneHp * 10, .entry = 0}};
    std::vector<Event> events;

    Image draw() { return renderer.draw(state, events, view); }

    Rect changed_by(const std::function<void()>& change) {
        const Image before = draw();
        change();
        return difference(before, draw());
    }

    Rect around(Point at, Length half_side) const { return camera.to_picture(Box::around(at, half_side)); }

    Enemy& add_enemy(EnemyKindId kind, Point at = kOnRoad) {
        return state.enemies.emplace_back(Enemy{state.globals.next_id(), kind, at, kOneHp * 100});
    }
    Tower& add_tower(Flight flight, int x, int y, std::int64_t level = 0) {
        return state.towers.emplace_back(Tower{state.globals.next_id(), kind_with(flight), x, y, level});
    }

    Rect area_of(EnemyKindId kind) {
        state.enemies.clear();
        return changed_by([&] { add_enemy(kind); });
    }
    Rect area_of(const Event& event) {
        events.clear();
        return changed_by([&] { events = {event}; });
    }

    static Event shot_by(const Tower& tower, Tick age, Point target = kOnRoad) {
        return {kTime - age,
                EventType::fired,
                tower.id,
                static_cast<std::uint8_t>(tower.kind),
                tower.centre(),
                target,
                static_cast<std::int32_t>(tower.level)};
    }

    std::ptrdiff_t green_pixels() {
        return std::ranges::count(renderer.draw(state, events, view).pixels(), rgb(0x7ff04c));
    }
    Colour colour_at(Point at) {
        const Spot spot = camera.to_picture(at);
        return draw().at(spot.x, spot.y);
    }
};

TEST_F(MixedPicture, LiftsAFlyerOverItsShadowAndOverWalkersInFront) {
    const Point body = kOnRoad - Point{{}, kTile * 5 / 8};
    const Point ground = kOnRoad + Point{{}, kTile / 4};
    const Colour grass = colour_at(body);
    const Colour road = colour_at(ground);
    add_enemy(kFlyer);
    const Colour flyer = colour_at(body);
    EXPECT_NE(flyer, grass);
    EXPECT_LT(colour_at(ground).r, road.r - 40);
    add_enemy(kHuge, kOnRoad + Point{{}, kTile / 8});
    EXPECT_EQ(colour_at(body), flyer);
}

TEST_F(MixedPicture, DrawsAnEnemyAtItsSizeEvenFromFarOutOfView) {
    EXPECT_GT(area_of(kHuge).width(), area_of(kWalker).width() * 3 / 2);
    game.enemies[3].size = kMaxEnemySize;
    state.enemies.clear();
    EXPECT_FALSE(changed_by([&] { add_enemy(kHuge, tile_centre(-4, 3)); }).empty());
}

TEST_F(MixedPicture, MeasuresHpAgainstWhatAnEnemyBeganWith) {
    Enemy& enemy = add_enemy(kWalker);
    EXPECT_EQ(green_pixels(), 20 * 3);
    enemy.hp_factor = kOneWhole * 4;
    enemy.hp = kOneHp * 300;
    EXPECT_EQ(green_pixels(), 15 * 3);
}

TEST_F(MixedPicture, PutsAShieldBesideTheBarOfAnArmouredEnemy) {
    add_enemy(kArmoured);
    const Rect shield = changed_by([&] { game.enemies[2].armor = {}; });
    EXPECT_PRED2(lies_within, shield, around(kOnRoad - Point{kHalfTile, kTile * 3 / 4}, kHalfTile));
}

TEST_F(MixedPicture, ShowsEachDoseOfPoisonAndHowStrongASlowIs) {
    Enemy& enemy = add_enemy(kWalker);
    EXPECT_TRUE(changed_by([&] { state.poisons = {{.enemy = Id{9}}}; }).empty());
    state.poisons.clear();
    for (int dose = 0; dose < 3; ++dose) {
        EXPECT_PRED2(lies_within, changed_by([&] { state.poisons.push_back({enemy.id, dose}); }),
                     around(kOnRoad, kTile));
    }
    state.poisons.clear();
    int blue = colour_at(kOnRoad).b;
    for (const Speed slow : {Speed{200}, Speed{500}, Speed{1000}}) {
        enemy.slow = slow;
        const int bluer = colour_at(kOnRoad).b;
        EXPECT_GT(bluer, blue);
        blue = bluer;
    }
}

TEST_F(MixedPicture, HoldsAStunnedEnemyStillUnderStars) {
    Enemy& enemy = add_enemy(kWalker);
    const auto lowest_change = [&] { return changed_by([&] { state.globals.tick += Tick{9}; }).bottom; };
    const int waist = camera.to_picture(kOnRoad).y;
    EXPECT_GT(lowest_change(), waist);
    enemy.stun_until = kTime + kSecond;
    const int stars = lowest_change();
    EXPECT_LT(stars, waist);
    EXPECT_GT(stars, waist - 32);
}

TEST_F(MixedPicture, ShowsEachOfTheOffspringOfOneEnemy) {
    for (int count = 1; count <= 3; ++count) {
        add_enemy(kOffspring);
        EXPECT_GT(green_pixels(), (count - 1) * 20 * 3);
    }
}

TEST_F(MixedPicture, GivesAHomingBulletATrailAndALobbedOneAnArc) {
    const auto area = [&](Flight flight, std::int64_t steps) {
        const Tower tower{Id{1}, kind_with(flight), 4, 5};
        Bullet bullet = launch(game, Id{2}, tower, kOneHp, {tile_centre(12, 5), Id{3}}, kTime - Tick{steps});
        bullet.at.x += bullet.step.x * steps;
        state.bullets.clear();
        return changed_by([&] { state.bullets = {bullet}; });
    };
    EXPECT_LT(area(Flight::homing, 32).left, area(Flight::straight, 32).left - 12);
    const int ground = camera.to_picture(tile_centre(8, 5)).y;
    EXPECT_LT(area(Flight::lobbed, 32).top, ground - 3 * 32);
    EXPECT_GT(area(Flight::lobbed, 32).bottom, ground) << "its shadow";
    EXPECT_GT(area(Flight::lobbed, 1).top, ground - 32);
    EXPECT_LT(area(Flight::lobbed, 63).height(), area(Flight::lobbed, 48).height());
}

TEST_F(MixedPicture, DrawsABeamToItsTargetAndAChainBetweenEnemies) {
    const Tower tower = add_tower(Flight::instant, 3, 3);
    EXPECT_NEAR(area_of(shot_by(tower, Tick{2})).right, camera.to_picture(kOnRoad).x + 4, 2);
    EXPECT_PRED2(lies_within, area_of(shot_by(tower, kSecond / 4)), around(tower.centre(), kTile));

    const Event jump{kTime, EventType::chained, tower.id, 2, kOnRoad, tile_centre(10, 3)};
    const Rect level = area_of(jump);
    EXPECT_NEAR(level.width(), 64 + 8, 3);
    events = {{kTime, EventType::hit, Id{9}, static_cast<std::uint8_t>(kFlyer), jump.target}};
    EXPECT_NEAR(changed_by([&] { events.push_back(jump); }).top, level.top - 20, 1);
}

TEST_F(MixedPicture, SpreadsAPulseToTheRangeOfItsOwnTower) {
    Tower& tower = add_tower(Flight::pulse, 8, 4);
    EXPECT_LT(area_of(shot_by(tower, Tick{2})).width(), 64);
    EXPECT_NEAR(area_of(shot_by(tower, Tick{14})).width(), 4 * 32, 6);
    tower.level = 1;
    EXPECT_NEAR(area_of(shot_by(tower, Tick{14})).width(), 6 * 32, 6);
}

TEST_F(MixedPicture, TakesASplashFromTheLevelOfTheShot) {
    const auto width_at = [&](int level) {
        return area_of({kTime - Tick{14}, EventType::struck, Id{8}, 3, kOnRoad, {}, level}).width();
    };
    EXPECT_NEAR(width_at(1), 4 * 32, 6);
    EXPECT_LT(width_at(0), 3 * 32);
}

TEST_F(MixedPicture, MarksTheOneTowerThatIsUpgradedOrSoldAndABounty) {
    const Tower tower = add_tower(Flight::straight, 3, 5);
    add_tower(Flight::straight, 12, 5);
    const Rect near = around(tower.centre(), kTile * 3 / 2);
    const Tick late = kTime - Tick{30};
    for (const EventType type : {EventType::upgraded, EventType::sold})
        EXPECT_PRED2(lies_within, area_of({late, type, tower.id, 0, tower.centre()}), near);
    EXPECT_GT(area_of({late, EventType::upgraded}).width(), 9 * 32);
    EXPECT_FALSE(area_of({late, EventType::died, Id{9}, 0, kOnRoad}).empty());
    EXPECT_TRUE(area_of({late, EventType::died, Id{9}, 2, kOnRoad}).empty());
}

TEST_F(MixedPicture, ShowsNeitherHeroNorManaWhereThereIsNone) {
    for (const Millionths zoom : {kOneWhole / 2, kOneWhole / 10}) {
        view.zoom = zoom;
        state.hero = {};
        EXPECT_TRUE(changed_by([&] { state.hero = {kOnRoad, kFullMana}; }).empty());
    }
}

TEST_F(MixedPicture, SaysWhatAWaveWaitsForAndGivesAnEndlessGameNoLastWave) {
    const Rect bar = status_bar_area(view);
    const auto later = [&] { state.globals.wave_due += kSecond; };
    state.globals.wave_due = kTime + kSecond;
    EXPECT_PRED2(lies_within, changed_by([&] { state.globals.entry = Globals::kCountdown; }), bar);
    EXPECT_PRED2(lies_within, changed_by(later), bar);
    EXPECT_PRED2(lies_within, changed_by([&] { game.settings.next_wave = NextWave::called; }), bar);
    EXPECT_TRUE(changed_by(later).empty());

    const auto add_wave = [&] { game.waves.emplace_back(); };
    EXPECT_PRED2(lies_within, changed_by(add_wave), bar);
    game.settings.endless = Endless{};
    EXPECT_TRUE(changed_by(add_wave).empty());
}

TEST(MixedPlays, LookTheSameWhateverWasDrawnBefore) {
    Pcg32 random = Pcg32::seeded(22);
    for (int round = 0; round < 12; ++round) {
        const Game game = test::with_random_mechanics(test::random_game(random), random);
        const Skin skin = own_skin(game);
        const View view{{320, 200}, {}, kOneWhole / 2};
        Renderer reused(game, skin);
        World world(game, round);
        world.history.keep();
        apply(world, command::give_coins(Coins{kMaxAmount}));
        for (int tick = 1; tick <= 240; ++tick) {
            apply(world, test::random_command(game, random));
            step(world);
            const Image& picture = reused.draw(state_of(world), world.history.recent(), view);
            if (tick % 80 != 0) continue;
            EXPECT_TRUE(picture == Renderer(game, skin).draw(state_of(world), world.history.recent(), view))
                << "round " << round << ", tick " << tick;
        }
    }
}

TEST(Designs, FollowWhatAKindDoesUnlessItsNameAsksForAShape) {
    Game game = mixed_game();
    const auto shapes = [](const std::vector<Design>& designs) {
        std::string names;
        for (const Design& design : designs) names.append(design.shape).append(" ");
        return names;
    };
    EXPECT_EQ(shapes(enemy_designs(game)), "imp bat knight ooze blob ");
    EXPECT_EQ(shapes(tower_designs(game)), "ballista rocket rifle mortar bell ");
    game.enemies[0].name = "dire_wolf";
    game.towers[2].bullet.chain = 2;
    EXPECT_EQ(enemy_designs(game)[0].shape, "wolf");
    EXPECT_EQ(tower_designs(game)[2].shape, "coil");
    game.towers[0].name = "archer";
    EXPECT_EQ(shapes(tower_designs(game)), " ballista coil mortar bell ");
}

TEST(Designs, MakeEveryKindLookDifferentHoweverAlikeTheyAre) {
    for (const std::string_view shape :
         {"bat",    "wasp", "bird",    "knight", "beetle", "ooze",     "blob", "shaman", "golem",
          "ogre",   "rat",  "wolf",    "spider", "imp",    "mushroom", "bow",  "cannon", "rifle",
          "rocket", "coil", "crystal", "mortar", "vat",    "orb",      "bell"}) {
        Game game;
        game.mechanics.is_extended = true;
        for (int i = 0; i < (shape == "rat" ? kMaxKinds : 26); ++i) {
            const std::string name = std::string(shape) + "_" + std::to_string(i);
            game.enemies.push_back({.name = name});
            game.towers.push_back({.name = name});
        }
        const Skin skin = own_skin(game);
        std::set<std::uint64_t> digests;
        for (const EnemyKind& kind : game.enemies) {
            for (const std::string& sheet : {enemy_look(kind.name).sheet, tower_look(kind.name).sheet}) {
                std::uint64_t digest = 0;
                for (const Colour pixel : skin[sheet].at(0, 0).pixels())
                    digest = mix(digest, std::bit_cast<std::uint32_t>(pixel));
                digests.insert(digest);
            }
        }
        EXPECT_EQ(digests.size(), 2 * game.enemies.size()) << shape;
    }
}

}  // namespace
}  // namespace redoubt
