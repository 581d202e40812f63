#include <array>
#include <map>

#include "sim/village/rules/constants.hpp"
#include "tests/sim/village/skin/marked_sheets.hpp"
#include "tests/support/libpng_writer.hpp"

namespace redoubt::test {
namespace {

using enum Direction;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Rows = std::array<Direction, 4>;

constexpr Size kOne{1, 1};
constexpr Point kSpot = tile_centre(3, 12);

std::string frame(const std::string& stem, int column, int row) {
    return fmt::format("{} {},{}", stem, column, row);
}

TEST_F(Sheets, WalkEachEnemyByItsOwnRowsAndPace) {
    struct Case {
        std::string stem;
        int columns;
        int period;
        Rows rows;
    };
    const std::vector<Case> cases{{"enemy_slime", 6, 6, {down, up, right, left}},
                                  {"Enemy_SlimKing", 6, 6, {down, left, right, up}},
                                  {"enemy_skeleton", 5, 9, {down, up, right, left}},
                                  {"enemy_goblin", 5, 9, {down, up, right, left}},
                                  {"enemy_goblin_priest", 5, 9, {down, up, right, left}},
                                  {"enemy_fire_bat", 8, 9, {down, up, right, left}}};
    const std::map<Direction, Point> places{{right, tile_centre(1, 1)},
                                            {down, tile_centre(2, 1)},
                                            {left, tile_centre(2, 2)},
                                            {up, tile_centre(0, 2)}};
    for (const Case& c : cases) add(c.stem, {c.columns, 4});
    for (std::uint8_t kind = 0; const Case& c : cases) {
        for (int row = 0; row < 4; ++row) {
            const Point at = places.at(c.rows[row]);
            state.enemies = {{Id{120}, EnemyKindId{kind}, at, kOneHp}};
            for (int age = 0; age <= c.columns * c.period; ++age) {
                set_age(age);
                ASSERT_EQ(seen_at(at), frame(c.stem, age / c.period % c.columns, row)) << age;
            }
        }
        ++kind;
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Sheets, FlashAHitEnemyWithItsSketchOrElseItsOwnFrames) {
    const Point at = tile_centre(2, 2);
    add("enemy_goblin", {5, 4});
    state.enemies = {{Id{120}, EnemyKindId{3}, at, kOneHp}};
    events = {{kNow, EventType::hit, Id{120}}};
    const Spot corner = spot_of(at) + Spot{23, 23};
    EXPECT_EQ(draw().at(corner.x, corner.y), rgb(0xc8c8c9));

    add("enemy_goblin_sketch", {5, 4});
    for (int age = 0; age < 7; ++age) {
        set_age(age);
        EXPECT_EQ(seen_at(at), age < 5 ? "enemy_goblin_sketch 0,3" : "enemy_goblin 0,3");
    }
}

TEST_F(Sheets, FireEachTowerOnceAndThenRest) {
    const std::vector<std::tuple<std::string, int, Rows>> cases{{"tower_archer", 3, {down, up, left, right}},
                                                                {"tower_axeman", 3, {down, up, right, left}},
                                                                {"tower_gunner", 4, {down, up, right, left}},
                                                                {"tower_laser", 5, {down, up, right, left}}};
    for (std::uint8_t kind = 0; const auto& [stem, columns, rows] : cases) {
        add(stem, {columns, 8});
        state.towers = {{Id{1}, TowerKindId{kind}, 3, 12}};
        for (int row = 0; row < 4; ++row) {
            events = {{kNow, EventType::fired, Id{1}, kind, kSpot, moved(kSpot, rows[row], kTile)}};
            for (int age = 0; age < 96; age += age % 12 == 0 ? 11 : 1) {
                set_age(age);
                const int step = age / 12;
                ASSERT_EQ(seen_at(kSpot),
                          step < columns ? frame(stem, step, row + 4) : frame(stem, step % 2, row));
            }
        }
        ++kind;
    }
}

TEST_F(Sheets, ShowTheHeroAndPlayItsAttacksOverTheirRectangles) {
    add("player", {4, 8}, {96, 96});
    const auto check = [&](const std::string& name, Attack& attack, const AttackShape& shape, Size size) {
        const std::array endings{"_down", "_up", "_left", "_right"};
        for (int row = 0; const Direction way : {down, up, left, right}) {
            const std::string stem = name + endings[row];
            const bool across = is_horizontal(way);
            add(stem, across ? Size{1, 5} : Size{5, 1}, across ? size : Size{size.height, size.width});
            state.hero.facing = way;
            attack = {kNow + Tick{30}, state.hero.at, way};
            const Box box = shape.area(attack);
            set_age(0);
            EXPECT_EQ(area_of(stem), camera_for(game.map, view).to_picture(box));
            for (int step = 0; step < 5; ++step) {
                const int n = way == up || way == right ? step : 4 - step;
                set_age(6 * step);
                EXPECT_EQ(seen_at(box.min + Point{kHalfTile, kHalfTile}),
                          frame(stem, across ? 0 : n, across ? n : 0));
                EXPECT_EQ(seen_at(state.hero.at), frame("player", step % 2, row + 4));
                set_age(48 + 6 * step);
                EXPECT_EQ(seen_at(state.hero.at), frame("player", step % 4, row));
            }
            attack = {};
            ++row;
        }
    };
    check("effect_flash", state.hero.flash, kFlashShape, {300, 68});
    check("effect_impact", state.hero.impact, kImpactShape, {60, 140});
    EXPECT_EQ(area_of("player"), Rect::around(spot_of(state.hero.at), {96, 96}));
}

TEST_F(Sheets, LoopBulletsAndPlayAnExplosionOnce) {
    const std::vector<std::pair<std::string, Size>> cases{
        {"bullet_arrow", {2, 1}}, {"bullet_axe", {4, 2}}, {"bullet_shell", {2, 1}}, {"bullet_laser", {3, 1}}};
    for (std::uint8_t kind = 0; const auto& [stem, grid] : cases) {
        add(stem, grid);
        state.bullets = {{Id{120}, TowerKindId{kind++}, kSpot, {kTile, {}}}};
        for (int step = 0; step < 9; ++step) {
            set_age(6 * step);
            EXPECT_EQ(seen_at(kSpot), frame(stem, step % grid.width, step / grid.width % grid.height));
        }
    }
    add("effect_explode", {5, 1}, {96, 96});
    state.bullets.clear();
    events = {{kNow, EventType::struck, Id{1}, 2, kSpot}};
    set_age(0);
    EXPECT_EQ(area_of("effect_explode"), Rect::around(spot_of(kSpot), {96, 96}));
    for (int age = 0; age <= 30; ++age) {
        set_age(age);
        EXPECT_EQ(seen_at(kSpot), age < 30 ? frame("effect_explode", age / 6, 0) : "ours");
    }
}

TEST_F(Sheets, TurnAnArrowButNoShell) {
    // Each frame has its tip in an odd column.
    add("bullet_arrow", {4, 1}, {24, 48});
    add("bullet_shell", {4, 1}, {24, 48});
    for (const Direction way : {down, up, left, right}) {
        state.bullets = {{Id{120}, TowerKindId{0}, kSpot, moved({}, way, kTile)}};
        EXPECT_EQ(seen_at(moved(kSpot, way, kTile / 4)), "bullet_arrow 1,0");
        EXPECT_EQ(seen_at(moved(kSpot, way, -kTile / 4)), "bullet_arrow 0,0");
        state.bullets[0].kind = TowerKindId{2};
        EXPECT_EQ(seen_at(moved(kSpot, right, kTile / 4)), "bullet_shell 1,0");
    }
}

TEST_F(Sheets, LayTheTilesetByNumberAtAnyScale) {
    game.map.tiles[20] = {.terrain = 349};
    game.map.tiles[21] = {.terrain = 7, .decoration = 57};
    game.map.tiles[22] = {.decoration = 350};
    add("tileset", {25, 14});
    for (const Size size : {view.size, Size{80, 80}}) {
        view.size = size;
        EXPECT_EQ(seen_at(tile_centre(4, 1)), "tileset 24,13");
        EXPECT_EQ(seen_at(tile_centre(5, 1)), "tileset 7,2");
        EXPECT_EQ(seen_at(tile_centre(6, 1)), "ours");
        EXPECT_EQ(seen_at(tile_centre(7, 1)), "tileset 0,0");
    }
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("last picture is number 349, but the map's tile (6, 1) uses 350")));
}

TEST_F(Sheets, ShowTerrainThroughADecorationAndMarkASpawnPoint) {
    game.map.tiles[20].decoration = 1;
    stems = {"tileset"};
    write("tileset",
          painted({1200, 48}, [](int x, int /*y*/) { return x < 60 ? rgb(0x010000 | x / 48) : Colour{}; }));
    EXPECT_EQ(seen_at(moved(tile_centre(4, 1), left, kTile * 3 / 8)), "tileset 0,1");
    EXPECT_EQ(seen_at(tile_centre(4, 1)), "tileset 0,0");
    EXPECT_EQ(seen_at(tile_centre(1, 1)), "tileset 0,0");
    EXPECT_EQ(seen_at(tile_centre(1, 1) + Point{kTile * 2 / 5, kTile * 2 / 5}), "ours");
}

TEST_F(Sheets, AreDrawnInOrder) {
    const Point at = tile_centre(0, 1);
    const auto expect_on_top = [&](const std::string& stem, Size grid, Size size = {48, 48}) {
        add(stem, grid, size);
        EXPECT_THAT(seen_at(at), testing::StartsWith(stem));
    };
    expect_on_top("home", kOne);
    state.enemies = {{Id{1}, EnemyKindId{0}, at, kOneHp}};
    expect_on_top("enemy_slime", {6, 4});
    state.bullets = {{Id{2}, TowerKindId{1}, at}};
    expect_on_top("bullet_axe", {4, 2});
    state.towers = {{Id{3}, TowerKindId{0}, 0, 1}};
    expect_on_top("tower_archer", {3, 8});
    state.drops = {{.at = at}};
    expect_on_top("coin", kOne, {16, 16});
    state.hero.flash = {kNow, tile_centre(4, 1), left};
    expect_on_top("effect_flash_left", {1, 5}, {300, 68});
    state.hero.at = at;
    expect_on_top("player", {4, 8}, {96, 96});
}

TEST_F(Sheets, FitSinglePicturesAndWholeMultiplesToTheirPlaces) {
    add("home", kOne, {100, 75});
    add("coin", kOne, {128, 128});
    add("tower_archer", {3, 8}, {144, 144});
    state.drops = {{.at = tile_centre(5, 5)}};
    state.towers = {{Id{1}, TowerKindId{0}, 3, 12}};
    EXPECT_EQ(area_of("home"), Rect::around(spot_of(tile_centre(0, 1)), {48, 36}));
    EXPECT_EQ(area_of("coin"), Rect::around(spot_of(tile_centre(5, 5)), {16, 16}));
    EXPECT_EQ(area_of("tower_archer"), Rect::around(spot_of(kSpot), {48, 48}));
}

TEST_F(Sheets, DressTheStatusBarAndTheBanner) {
    view.size = {1280, 720};
    const std::vector<std::tuple<std::string, int, int>> icons{
        {"ui_home_avatar", 78, 40}, {"ui_heart", 32, 24}, {"ui_coin", 32, 24}, {"ui_player_avatar", 65, 40}};
    for (const auto& [stem, side, shown] : icons) add(stem, kOne, {side, side});
    for (int edge = 0; const auto& [stem, side, shown] : icons) {
        const Rect area = area_of(stem);
        EXPECT_EQ(area, Rect::around({area.centre().x, 22}, {shown, shown})) << stem;
        EXPECT_GT(area.left, std::exchange(edge, area.right));
    }
    add("ui_game_over_bar", kOne, {1282, 209});
    add("ui_win_text", kOne, {646, 215});
    add("ui_loss_text", kOne, {646, 215});
    add("ui_select_cursor", kOne);
    EXPECT_TRUE(area_of("ui_game_over_bar").empty());
    state.globals.outcome = Outcome::won;
    EXPECT_EQ(area_of("ui_win_text"), Rect::around({640, 584}, {646, 215}));
    state.globals.outcome = Outcome::lost;
    EXPECT_EQ(area_of("ui_loss_text"), Rect::around({640, 584}, {646, 215}));
    EXPECT_EQ(area_of("ui_game_over_bar"), Rect::around({640, 584}, {1280, 215}));
    EXPECT_EQ(name_of(load()["ui_select_cursor"].at(0, 0).at(0, 0)), "ui_select_cursor 0,0");
}

TEST_F(Sheets, FallBackWithAWarningThatGivesBothSizes) {
    const auto blank = [](Size size) { return *encode_png(Image(size)); };
    const std::vector<std::array<std::string, 3>> cases{
        {"enemy_slime", blank({240, 192}), "is 240 x 192, but should be 288 x 192 (6 x 4 frames of 48 x 48)"},
        {"enemy_slime", blank({576, 192}), "is 576 x 192, but should be 288 x 192"},
        {"bullet_arrow", blank({480, 240}), "is 480 x 240, but should be 96 x 48"},
        {"player", blank({192, 384}), "is 192 x 384, but should be 384 x 768"},
        {"effect_impact_up", blank({60, 700}), "is 60 x 700, but should be 700 x 60"},
        {"tower_laser", blank({48, 384}),
         "is 48 x 384, but should be 384 high and a multiple of 48 wide (2 to"},
        {"tileset", blank({1200, 50}), "usually 1200 x 672"},
        {"coin", blank({64, 16}), "is 64 x 16, but should be 16 x 16, or roughly square"},
        {"ui_heart", blank({40000, 1}), "is 40000 x 1, but should be 32 x 32"},
        {"ui_win_text", blank({4097, 1}), "is 4097 x 1, but should be 646 x 215, or at most 4096 a side"},
        {"home", "", "not a valid PNG"},
        {"home", blank({48, 48}).substr(0, 60), "cut short"},
    };
    const Image ours = draw();
    for (const auto& [stem, bytes, message] : cases) {
        const std::string path = folder.write(stem + ".png", bytes);
        renderer.reset();
        EXPECT_TRUE(draw() == ours) << stem;
        EXPECT_THAT(warnings,
                    ElementsAre(testing::AllOf(testing::StartsWith(stem + ".png: "), HasSubstr(message),
                                               testing::EndsWith("the built-in one is used"))));
        std::filesystem::remove(path);
    }
}

TEST_F(Sheets, WarnOfASlipInANameButOfNoOtherFile) {
    game.towers.resize(1);
    add("enemy_goblin", {5, 4});
    for (const char* name :
         {"enemy_skelton.png", "hoem.png", "sound_wim.mp3", "particle_heal.lua", "tileset.jpg",
          "coin.png.png", "ipix.ttf", "ui_place_hovered_top.png", "ui_wave_icon.png", "icon.png",
          "enemy_goblin2.png", "enemy_boss.png", "tower_gunner.png", "effect_explode.png", "._player.png",
          "player.png~", "player.psd", "sound_loss.mp3"})
        folder.write(name, "Not to be read.");
    load();
    const auto meant = [](const char* found, const char* wanted) {
        return fmt::format("{}: a skin has no file of this name, so it is ignored; did you mean '{}'?", found,
                           wanted);
    };
    EXPECT_THAT(warnings,
                testing::UnorderedElementsAre(
                    meant("enemy_skelton.png", "enemy_skeleton.png"), meant("hoem.png", "home.png"),
                    meant("sound_wim.mp3", "sound_win.mp3"), meant("tileset.jpg", "tileset.png"),
                    meant("particle_heal.lua", "particles_heal.lua"), meant("coin.png.png", "coin.png")));
}

TEST_F(Sheets, WarnOfEveryWayToBeNearlyNamedRight) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"enemy_goblen_preist.png", "enemy_goblin_priest.png"},
        {"enemy_king_slim_skech.png", "enemy_king_slime_sketch.png"},
        {"SkeltonEnemy.png", "enemy_skeleton.png"},
        {"tileset (2).png", "tileset.png"},
        {"player_v2_final.png", "player.png"},
        {"archer.png", "tower_archer.png"},
        {"home.tga", "home.png"},
    };
    std::vector<std::string> expected;
    for (const auto& [found, wanted] : cases) {
        folder.write(found, "Not to be read.");
        expected.push_back(fmt::format(
            "{}: a skin has no file of this name, so it is ignored; did you mean '{}'?", found, wanted));
    }
    load();
    EXPECT_THAT(warnings, testing::UnorderedElementsAreArray(expected));
}

/// A square from libpng itself, white above and clear below, with a colour profile that is nonsense.
std::string half_white_png(int colour_type, int depth, int interlace) {
    return libpng_bytes([&](png_structp png, png_infop info) {
        png_set_IHDR(png, info, 48, 48, depth, colour_type, interlace, 0, 0);
        const std::vector<png_color> palette(256, {255, 255, 255});
        const png_byte clear = 0;
        const png_color_16 black{};
        if (colour_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 1 << depth);
        if ((colour_type & PNG_COLOR_MASK_ALPHA) == 0) png_set_tRNS(png, info, &clear, 1, &black);
        png_write_info_before_PLTE(png, info);
        png_write_chunk(png, reinterpret_cast<png_const_bytep>("iCCP"), &clear, 1);
        png_write_info(png, info);
        const int rows = png_set_interlace_handling(png) * 48;
        for (int y = 0; y < rows; ++y)
            png_write_row(png, std::vector<png_byte>(384, y % 48 < 24 ? 255 : 0).data());
        png_write_end(png, nullptr);
    });
}

TEST_F(Sheets, MayHaveAnyColourTypeAndDepth) {
    const std::map<int, std::vector<int>> depths{{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                                 {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                                 {PNG_COLOR_TYPE_GA, {8, 16}},
                                                 {PNG_COLOR_TYPE_RGB, {8, 16}},
                                                 {PNG_COLOR_TYPE_RGBA, {8, 16}}};
    const Image expected =
        painted({48, 48}, [](int /*x*/, int y) { return y < 24 ? rgb(0xffffff) : Colour{}; });
    for (const auto& [type, allowed] : depths) {
        for (const int depth : allowed) {
            for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
                folder.write("home.png", half_white_png(type, depth, interlace));
                EXPECT_TRUE(load()["home"].at(0, 0) == expected) << type << " at " << depth;
                EXPECT_THAT(warnings, IsEmpty());
            }
        }
    }
}

}  // namespace
}  // namespace redoubt::test
