#include "sim/village/view/art.hpp"

#include <array>
#include <map>

#include <gtest/gtest.h>

#include "core/gfx/transform.hpp"
#include "sim/village/view/ground.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/skin.hpp"
#include "sim/village/view/tileset.hpp"

namespace redoubt {
namespace {

constexpr std::array kEnemies{"slime", "king_slime", "skeleton", "goblin",      "goblin_priest",
                              "wolf",  "ogre",       "fire_bat", "slime_sketch"};
constexpr std::array kTowers{"archer", "axeman", "gunner", "mage", "tesla", "arrow"};

Art parse(std::string_view text, std::string_view palette = "# Two colours.\nr ff0000 red\nb 0000ff\n") {
    return parse_art(std::array<EmbeddedFile, 2>{{{"a.txt", text}, {"palette.txt", palette}}});
}

Skin skin_of_all_kinds() {
    Game game;
    for (const char* name : kEnemies) game.enemies.push_back({.name = name});
    for (const char* name : kTowers) game.towers.push_back({.name = name});
    return own_skin(game);
}

/// The number of pixels that only one of two frames covers, shadows aside.
int silhouette_difference(const Image& a, const Image& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i)
        count += (a.pixels()[i].a == 255) != (b.pixels()[i].a == 255) ? 1 : 0;
    return count;
}

Sides sides(std::initializer_list<Direction> list) {
    Sides result;
    for (const Direction side : list) result.add(side);
    return result;
}

TEST(Art, ReadsFramesAndSymmetricHalves) {
    const Art art = parse("# A comment.\n@two\nr. .b\nbb rr\n\n@wide symmetric\nrb\n");
    ASSERT_EQ(art.at("two").size(), 2U);
    EXPECT_EQ(art.at("two")[0].at(0, 0), rgb(0xff0000));
    EXPECT_EQ(art.at("two")[1].at(0, 0), Colour{});
    EXPECT_EQ(art.at("two")[1].at(1, 0), rgb(0x0000ff));
    EXPECT_EQ(art.at("wide"), parse("@wide\nrbbr").at("wide"));
}

TEST(ArtDeathTest, AMistakeIsAnAssertion) {
    for (const char* text : {"@a\nrr\nr", "@a\nr r\n\nr", "@a\nq", "rr\nrr", "@a\nr\n@b", "@a\nr\n@a\nr"})
        EXPECT_DEATH(parse(text), "art.cpp") << text;
    EXPECT_DEATH(parse("", "r ff00zz"), "art.cpp");
}

TEST(Art, OurOwnIsWellFormed) { EXPECT_FALSE(parse_art(embedded_art()).empty()); }

TEST(OwnSkin, HasTheGridsOfTheFilesThatGamesShip) {
    const Skin skin = skin_of_all_kinds();
    const std::map<std::string, Size> grids{
        {"enemy_slime", {6, 4}},
        {"enemy_king_slime", {6, 4}},
        {"enemy_skeleton", {5, 4}},
        {"enemy_goblin_sketch", {5, 4}},
        {"enemy_goblin_priest", {5, 4}},
        {"enemy_slime_sketch", {6, 4}},
        {"tower_archer", {3, 8}},
        {"tower_axeman", {3, 8}},
        {"tower_gunner", {4, 8}},
        {"player", {4, 8}},
        {"bullet_arrow", {2, 1}},
        {"bullet_shell", {2, 1}},
        {"bullet_axe", {4, 2}},
        {"effect_explode", {5, 1}},
        {"effect_flash_up", {5, 1}},
        {"effect_impact_left", {1, 5}},
        {"home", {1, 1}},
    };
    for (const auto& [name, grid] : grids) {
        EXPECT_EQ(skin[name].columns, grid.width) << name;
        EXPECT_EQ(std::ssize(skin[name].frames), grid.area()) << name;
    }
}

TEST(OwnSkin, KindsDifferInShapeAndColour) {
    const Skin skin = skin_of_all_kinds();
    const auto check = [&](const auto& names, const auto& look_of) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                SCOPED_TRACE(testing::Message() << names[i] << " and " << names[j]);
                const auto a = look_of(names[i]);
                const auto b = look_of(names[j]);
                EXPECT_GE(silhouette_difference(skin[a.sheet].at(0, 0), skin[b.sheet].at(0, 0)), 8);
                EXPECT_NE(a.mark, b.mark);
            }
        }
    };
    check(kEnemies, enemy_look);
    check(kTowers, tower_look);
}

TEST(OwnSkin, KnownEnemiesWalkFourWays) {
    const Skin skin = skin_of_all_kinds();
    for (const char* name : std::span(kEnemies).first(5)) {
        const EnemyLook look = enemy_look(name);
        const auto frame = [&](Direction way, int step) {
            return skin[look.sheet].at(step, row_of(look.rows, way));
        };
        EXPECT_NE(frame(Direction::down, 0), frame(Direction::down, 1)) << name;
        EXPECT_NE(frame(Direction::down, 0), frame(Direction::up, 0)) << name;
        EXPECT_NE(frame(Direction::left, 0), frame(Direction::right, 0)) << name;
        EXPECT_EQ(frame(Direction::left, 0), mirrored(frame(Direction::right, 0))) << name;
    }
}

TEST(Tileset, SortsIndicesIntoClasses) {
    for (const int index : {0, 2, 25, 52, 9999})
        EXPECT_EQ(ground_of({.terrain = index}), Ground::grass) << index;
    for (const int index : {3, 6}) EXPECT_EQ(ground_of({.terrain = index}), Ground::sand) << index;
    for (const int index : {1, 7, 13}) EXPECT_EQ(ground_of({.terrain = index}), Ground::water) << index;
    const std::map<int, Feature> features{
        {-1, Feature::none},      {3, Feature::road},
        {4, Feature::road},       {32, Feature::bridge},
        {58, Feature::bridge},    {28, Feature::building},
        {199, Feature::building}, {250, Feature::rock},
        {277, Feature::rock},     {233, Feature::field},
        {236, Feature::field},    {200, Feature::tree},
        {215, Feature::bush},     {2'000'000'005, Feature::tree},
    };
    for (const auto& [index, feature] : features)
        EXPECT_EQ(feature_of({.decoration = index}), feature) << index;
    EXPECT_EQ(feature_of({0, 250, Direction::up}), Feature::road);
    EXPECT_EQ(feature_of({9, Tile::kNone, Direction::up}), Feature::bridge);
}

TEST(Tileset, JoinsRoadsAlongTheFlowOnly) {
    using enum Direction;
    const auto road = [](Direction way) { return Tile{.direction = way}; };
    const Map map{3,
                  3,
                  {road(right),
                   road(down),
                   road(left),  //
                   road(down),
                   road(down),
                   {.decoration = 3},  //
                   road(right),
                   {.flag = Tile::kHome},
                   {}}};
    EXPECT_EQ(road_exits(map, 1, 0), sides({left, right, down}));
    EXPECT_EQ(road_exits(map, 0, 1), sides({down}));
    EXPECT_EQ(road_exits(map, 1, 1), sides({up, down, right}));
    EXPECT_EQ(road_exits(map, 1, 2), sides({up, left}));
}

TEST(Ground, RoadsAndBridgesReachJustTheirExits) {
    using enum Direction;
    const std::map<Direction, Spot> edges{{up, {8, 0}}, {down, {8, 15}}, {left, {0, 8}}, {right, {15, 8}}};
    for (std::uint8_t bits = 0; bits < 32; bits += 2) {
        for (const Image& square : {paint_road({bits}, {1, 2}), paint_bridge({bits})}) {
            EXPECT_EQ(square.at(8, 8).a, 255);
            for (const auto& [side, at] : edges) {
                const Colour pixel = square.at(at.x, at.y);
                EXPECT_EQ(pixel.a == 255 && pixel != kInk, Sides{bits}.has(side)) << int{bits};
            }
        }
    }
}

}  // namespace
}  // namespace redoubt
