#include "sim/village/view/renderer.hpp"

#include <algorithm>
#include <functional>

#include <gtest/gtest.h>

#include "sim/village/rules/constants.hpp"
#include "tests/sim/village/view/pictures.hpp"

namespace redoubt {
namespace {

constexpr Tick kNow{600};
constexpr EnemyKindId kGoblin{0};
constexpr TowerKindId kArcher{0};
constexpr TowerKindId kGunner{1};

/// Grass, with a road along row 1 from the left edge that turns down the last column to home.
Game make_game(int width, int height) {
    Game game;
    game.map = {width, height, std::vector<Tile>(static_cast<std::size_t>(width) * height)};
    const auto tile = [&](int x, int y) -> Tile& { return game.map.tiles[game.map.index(x, y)]; };
    for (int x = 0; x < width - 1; ++x) tile(x, 1).direction = Direction::right;
    for (int y = 1; y < height - 1; ++y) tile(width - 1, y).direction = Direction::down;
    tile(0, 1).flag = 1;
    tile(width - 1, height - 1).flag = Tile::kHome;
    tile(2, 1).terrain = tile(2, 2).terrain = 9;
    tile(1, 3).decoration = 230;
    game.routes = trace_routes(game.map).routes;
    game.enemies = {{.name = "goblin", .hp = kOneHp * 100}, {.name = "wolf", .hp = kOneHp}};
    game.towers = {{.name = "archer"}, {.name = "gunner", .bullet = {.splash = kTile * 2}}};
    game.waves.resize(3);
    return game;
}

/// A game of 20 x 16 tiles, drawn at 32 pixels a tile.
struct Picture : testing::Test {
    Game game = make_game(20, 16);
    View view{{640, 534}};
    Camera camera = camera_for(game.map, view);
    Renderer renderer{game, own_skin(game)};
    State state{.globals = {.tick = kNow, .home_hp = kOneHp * 10}, .hero = {.at = {kTile * 10, kTile * 8}}};
    std::vector<Event> events;

    Image draw() { return renderer.draw(state, events, view); }

    Rect changed_by(const std::function<void()>& change) {
        const Image before = draw();
        change();
        return difference(before, draw());
    }

    Rect around(Point at, Length half_side) const { return camera.to_picture(Box::around(at, half_side)); }

    Enemy& add_goblin(Point at) {
        return state.enemies.emplace_back(Enemy{Id{1}, kGoblin, at, kOneHp * 100});
    }

    void add_one_of_each() {
        add_goblin(tile_centre(5, 1)).slow = kStandardSlow.amount;
        state.enemies.push_back({Id{2}, EnemyKindId{1}, tile_centre(19, 4), kOneHp});
        state.towers.push_back({Id{3}, kArcher, 6, 0, 4});
        state.bullets.push_back({Id{4}, kArcher, tile_centre(7, 3), {Length{300}, Length{-100}}});
        state.drops.push_back({.at = tile_centre(0, 15)});
        state.hero.flash = {kNow + Tick{9}, state.hero.at, Direction::left};
        state.globals.outcome = Outcome::won;
        events.push_back({kNow, EventType::struck, Id{5}, 1, tile_centre(8, 1)});
    }
};

TEST_F(Picture, ShowsGrassWaterAndRoad) {
    const Image image = draw();
    const auto at = [&](int x, int y) {
        const Spot spot = camera.to_picture(tile_centre(x, y));
        return image.at(spot.x, spot.y);
    };
    EXPECT_EQ(camera.to_picture(game.map.bounds()), (Rect{0, 22, 640, 534}));
    EXPECT_GT(at(5, 5).g, std::max(at(5, 5).r, at(5, 5).b));
    EXPECT_GT(at(2, 2).b, std::max(at(2, 2).r, at(2, 2).g));
    for (int x = 1; x < 20; ++x) EXPECT_TRUE(at(x, 1).r > at(x, 1).g && at(x, 1).g > at(x, 1).b) << x;
}

TEST_F(Picture, DrawsEachThingWhereItIs) {
    const Point at = tile_centre(5, 1);
    EXPECT_PRED2(lies_within, changed_by([&] { add_goblin(at); }), around(at, kTile));
    EXPECT_PRED2(lies_within, changed_by([&] { state.towers.push_back({Id{2}, kGunner, 3, 9}); }),
                 around(tile_centre(3, 9), kTile));
    EXPECT_PRED2(lies_within, changed_by([&] { state.towers[0].level = 3; }),
                 around(tile_centre(3, 9), kTile * 5 / 8));
    EXPECT_PRED2(lies_within, changed_by([&] { state.drops.push_back({.at = at}); }), around(at, kTile / 4));
    for (const Direction facing : {Direction::up, Direction::right, Direction::down}) {
        EXPECT_PRED2(lies_within, changed_by([&] { state.hero.facing = facing; }),
                     around(state.hero.at, kTile));
    }
}

TEST_F(Picture, FillsAnHpBarInProportion) {
    const auto green_pixels = [&] {
        return std::ranges::count(renderer.draw(state, events, view).pixels(), rgb(0x7ff04c));
    };
    Enemy& goblin = add_goblin(tile_centre(5, 0));
    EXPECT_EQ(green_pixels(), 20 * 3);
    goblin.hp = kOneHp * 75;
    EXPECT_EQ(green_pixels(), 15 * 3);
    goblin.hp = kOneHp * 100 - Hp{1};
    EXPECT_EQ(green_pixels(), 19 * 3);
}

TEST_F(Picture, FlashesAnEnemyBrieflyAndTintsASlowedOne) {
    Enemy& goblin = add_goblin(tile_centre(5, 1));
    const auto after_hit = [&](Id id, Tick age) {
        events.clear();
        return changed_by([&] { events = {{kNow - age, EventType::hit, id}}; });
    };
    EXPECT_PRED2(lies_within, after_hit(goblin.id, Tick{4}), around(goblin.at, kTile));
    EXPECT_TRUE(after_hit(goblin.id, Tick{5}).empty());
    EXPECT_TRUE(after_hit(Id{77}, Tick{0}).empty());

    const Spot middle = camera.to_picture(goblin.at);
    const Colour plain = draw().at(middle.x, middle.y);
    goblin.slow = kStandardSlow.amount;
    EXPECT_GT(draw().at(middle.x, middle.y).b, plain.b + 50);
}

TEST_F(Picture, TurnsAnEnemyAtTheCentreOfACornerAndNotBefore) {
    // The opaque middle of a goblin, which the ground does not show through.
    const auto body_at = [&](Point at) {
        state.enemies.clear();
        add_goblin(at);
        const Image image = draw();
        const Spot middle = camera.to_picture(at);
        std::vector<Colour> body;
        for (int y = -12; y < 0; ++y) body.push_back(image.at(middle.x + 1, middle.y + y));
        for (int x = -4; x < 4; ++x) body.push_back(image.at(middle.x + x, middle.y - 8));
        return body;
    };
    const auto going_right = body_at(tile_centre(5, 1));
    const auto going_down = body_at(tile_centre(19, 5));
    EXPECT_NE(going_right, going_down);
    EXPECT_EQ(body_at(moved(tile_centre(19, 1), Direction::left, kTile / 4)), going_right);
    EXPECT_EQ(body_at(tile_centre(19, 1)), going_down);
    EXPECT_EQ(body_at(moved(tile_centre(19, 1), Direction::down, kTile / 4)), going_down);
}

TEST_F(Picture, TurnsAnArrowToItsHeading) {
    const auto arrow_size = [&](Point step) {
        state.bullets.clear();
        return changed_by([&] { state.bullets = {{Id{1}, kArcher, tile_centre(4, 6), step}}; }).size();
    };
    const Size level = arrow_size({kTile, {}});
    EXPECT_GT(level.width, level.height * 3 / 2);
    EXPECT_EQ(arrow_size({{}, -kTile}), (Size{level.height, level.width}));
}

TEST_F(Picture, AimsATowerAndExplodesOnlyWhatSplashes) {
    const Tower tower = state.towers.emplace_back(Tower{Id{1}, kGunner, 3, 9});
    for (const Direction way : {Direction::down, Direction::left, Direction::up, Direction::right}) {
        const Event shot{kNow, EventType::fired, tower.id,
                         1,    tower.centre(),   moved(tower.centre(), way, kTile)};
        EXPECT_PRED2(lies_within, changed_by([&] { events.push_back(shot); }), around(tower.centre(), kTile));
    }
    const auto blast_width = [&](std::uint8_t kind, Tick age) {
        events.clear();
        return changed_by([&] { events = {{kNow - age, EventType::struck, Id{2}, kind, tile_centre(8, 3)}}; })
            .width();
    };
    EXPECT_GT(blast_width(1, Tick{29}), 48);
    EXPECT_LE(blast_width(1, Tick{30}), 0);
    EXPECT_LT(blast_width(0, Tick{0}), 20);
}

TEST_F(Picture, DrawsAttacksWithinTheirTrueRectangles) {
    // The attacks start away from the hero, who holds a pose for them throughout.
    const Point from{kTile * 10, kTile * 8};
    state.hero.at = tile_centre(1, 14);
    const auto check = [&](Attack& attack, Attack& other, const AttackShape& shape) {
        other = {kNow, {kTile * -50, {}}, Direction::up};
        for (const Direction way : {Direction::up, Direction::down, Direction::left, Direction::right}) {
            attack = {kNow - kOneTick, from, way};
            const Rect area = changed_by([&] { attack.until = kNow + Tick{14}; });
            const Rect reach = camera.to_picture(shape.area(attack));
            EXPECT_PRED2(lies_within, area, reach);
            EXPECT_GT(area.size().area(), reach.size().area() * 3 / 4);
        }
    };
    check(state.hero.flash, state.hero.impact, kFlashShape);
    check(state.hero.impact, state.hero.flash, kImpactShape);
}

TEST_F(Picture, ShowsTheTallyInTheStatusBarAlone) {
    Globals& globals = state.globals;
    const std::vector<std::function<void()>> changes{
        [&] { globals.home_hp = kOneHp * 9; },     [&] { globals.coins = Coins{5}; },
        [&] { state.hero.mana = kFullMana; },      [&] { globals.wave = 2; },
        [&] { globals.tick += kOneTick; },         [&] { globals.cheated = true; },
        [&] { globals.coins = Coins{kMaxTotal}; },
    };
    for (const auto& change : changes) EXPECT_PRED2(lies_within, changed_by(change), status_bar_area(view));
}

TEST_F(Picture, LaysTheBannerAcrossTheHalfThatHomeIsNotIn) {
    const auto banner = [&] {
        state.globals.outcome = Outcome::running;
        return changed_by([&] { state.globals.outcome = Outcome::won; });
    };
    EXPECT_EQ(banner(), (Rect{0, 100, 640, 148}));
    view.centre = tile_centre(19, 17);
    EXPECT_EQ(banner(), (Rect{0, 407, 640, 455}));
    view = {{160, 100}};
    EXPECT_EQ(banner(), (Rect{0, 25, 160, 49}));
}

TEST_F(Picture, KeepsTheFieldOutOfTheStatusBar) {
    view.centre = tile_centre(5, 5);
    view.zoom = kOneWhole * 4 / 3;
    const Camera close = camera_for(game.map, view);
    EXPECT_EQ(close.scale(), kPixelPerTile * 64);
    EXPECT_EQ(close.to_picture(*view.centre), (Spot{320, 278}));
    EXPECT_EQ(changed_by([&] { add_goblin(tile_centre(5, 1)); }).top, status_bar_area(view).bottom);
}

TEST_F(Picture, GivesTheFieldTheRoomOfAHiddenStatusBar) {
    const Image with_bar = draw();
    view = {.size = {640, 512}, .has_status_bar = false};
    const Image without = draw();
    EXPECT_TRUE(std::ranges::equal(without.pixels(), with_bar.pixels().last(without.pixels().size())));
}

TEST_F(Picture, IsTheSameWhateverWasDrawnBeforeAndOnEveryInstructionSet) {
    add_one_of_each();
    const std::vector<View> views{view,
                                  {{333, 200}},
                                  {{333, 200}, tile_centre(6, 1), kOneWhole},
                                  {{333, 200}, tile_centre(7, 1), kOneWhole},
                                  {{90, 90}},
                                  view};
    for (const View& next : views) {
        const Image& reused = renderer.draw(state, events, next);
        for (const Kernels& kernels : supported_kernels()) {
            EXPECT_TRUE(
                difference(Renderer(game, own_skin(game), kernels).draw(state, events, next), reused).empty())
                << kernels.name;
        }
    }
}

TEST_F(Picture, RepaintsOnlyAroundWhatMoved) {
    Enemy& goblin = add_goblin(tile_centre(5, 1));
    draw();
    goblin.at.x += kTile / 8;
    draw();
    EXPECT_GT(renderer.painted_pixels(), 0);
    EXPECT_LT(renderer.painted_pixels(), view.size.area() / 10);
}

TEST_F(Picture, IsTheSameAtEachStepOfAMovingCamera) {
    for (const Millionths zoom : {kOneWhole, kOneWhole / 7}) {
        for (int step = -3; step < 24; step += 2) {
            const View next{{90, 100}, Point{kTile * step, kTile * step * 2 / 3}, zoom};
            Renderer fresh(game, own_skin(game));
            EXPECT_TRUE(renderer.draw(state, events, next) == fresh.draw(state, events, next)) << step;
        }
    }
}

TEST_F(Picture, IsOpaqueAtAnySizeAndCamera) {
    add_one_of_each();
    const Point far{Length{kMaxTotal}, Length{-kMaxTotal}};
    const std::vector<View> views{
        {{1, 1}},
        {{kMaxPictureSide, 1}},
        {{1, kMaxPictureSide}},
        {{7, 88}},
        {{50, 99}, far},
        {{50, 99}, far, kMaxZoom},
        {{50, 99}, far, Millionths{}},
        {{50, 99}, {}, Millionths{-1}},
        {{50, 99}, {}, Millionths{kMaxTotal}},
    };
    for (const View& next : views) {
        const Image& image = renderer.draw(state, events, next);
        EXPECT_EQ(image.size(), next.size);
        EXPECT_TRUE(std::ranges::all_of(image.pixels(), [](Colour c) { return c.a == 255; }));
    }
}

TEST_F(Picture, DrawsAPileAsItsTop) {
    add_goblin(tile_centre(5, 1));
    Enemy beneath = state.enemies.front();
    beneath.hp = kOneHp;
    EXPECT_TRUE(changed_by([&] { state.enemies.insert(state.enemies.begin(), 1000, beneath); }).empty());
}

TEST(View, ShowsTheWholeMapBelowTheStatusBar) {
    for (const Size tiles : {Size{2, 1}, {28, 15}, {1, 1024}, {159, 84}, {1024, 1024}}) {
        for (const Size size : {Size{1, 1}, {100, 87}, {641, 361}, {1280, 720}, {8192, 8192}}) {
            const Map map{tiles.width, tiles.height};
            const Rect area = camera_for(map, {size}).to_picture(map.bounds());
            EXPECT_EQ(area.clipped({0, status_bar_area({size}).bottom, size.width, size.height}), area);
        }
    }
    EXPECT_EQ(camera_for({28, 15}, {}).scale(), kPixelPerTile * 45);
}

TEST(View, MarksEachEnemyOnTheLargestMap) {
    const Game game = make_game(kMaxMapSide, kMaxMapSide);
    const View view{{320, 240}};
    State state;
    Renderer renderer(game, own_skin(game));
    const Image before = renderer.draw(state, {}, view);
    state.enemies.push_back({Id{1}, kGoblin, tile_centre(1023, 500), kOneHp});
    const Spot spot = camera_for(game.map, view).to_picture(state.enemies.front().at);
    EXPECT_EQ(difference(before, renderer.draw(state, {}, view)), Rect::at(spot, {1, 1}));
}

}  // namespace
}  // namespace redoubt
