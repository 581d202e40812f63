#include <set>

#include <fmt/format.h>

#include "sim/attach/picture/scene.hpp"
#include "tests/sim/attach/picture/fixture.hpp"

namespace redoubt::attach {
namespace {

const picture::Layout picture_parts({640, 360}, true);

StillGame with_creep(const std::string& members) {
    return StillGame(R"({"creeps":[{"id":1,)" + members + "}]}");
}

/// What a creep adds to the field of a picture.
Rect creep_pixels(double side, const std::string& members, const View& view = {{640, 360}}) {
    Pictures pictures({{side, side}});
    return changed(pictures.draw({with_creep(members)}, view), pictures.draw({StillGame("{}")}, view),
                   picture_parts.viewport);
}

void expect_near(Spot found, Spot wanted) {
    EXPECT_NEAR(found.x, wanted.x, 2);
    EXPECT_NEAR(found.y, wanted.y, 2);
}

TEST(Diagram, PutsAnEntityInItsPlaceOnAFieldOfAnySize) {
    const int quarter = picture_parts.room.height() / 4;
    for (const double side : {0.01, 1.0, 4000.0, 3e9}) {
        const Rect found =
            creep_pixels(side, fmt::format(R"("x":{},"y":{},"radius":{})", side / 4, side * 3 / 4, side / 8));
        expect_near(found.centre(), picture_parts.room.centre() + Spot{-quarter, quarter});
        EXPECT_NEAR(found.width(), quarter, 3) << side;
    }
}

TEST(Diagram, TheFieldTakesTheRoomOfAHiddenStatusBar) {
    const std::string creep = R"("x":50,"y":50,"radius":25)";
    const Rect found = creep_pixels(100, creep, {.size = {640, 360}, .has_status_bar = false});
    EXPECT_NEAR(found.centre().y, 180, 2);
    EXPECT_NEAR(found.height(), creep_pixels(100, creep).height() + picture_parts.status.height() / 2.0, 2);
}

TEST(Diagram, TheCameraIsInTheUnitsOfTheGame) {
    const View view{{640, 360}, Point{kTile * 3000, kTile * 500}, kOneWhole * 4};
    const Rect found = creep_pixels(4000, R"("x":3000,"y":500,"w":200,"h":100)", view);
    expect_near(found.centre(), picture_parts.room.centre());
    EXPECT_NEAR(found.width(), picture_parts.room.height() / 5.0, 3);
    const Rect turned = creep_pixels(4000, R"("x":3000,"y":500,"w":200,"h":100,"angle":1.5708)", view);
    EXPECT_NEAR(turned.height(), found.width(), 1);
}

TEST(Diagram, ShowsHpAsANumberOrABar) {
    Pictures pictures({{10, 10}});
    const auto draw = [&](const std::string& hp) {
        return pictures.draw({with_creep(R"("x":5,"y":5,)" + hp)});
    };
    EXPECT_FALSE(draw(R"("hp":5)") == draw(R"("hp":6)"));
    EXPECT_FALSE(draw(R"("hp":5,"max_hp":10)") == draw(R"("hp":9,"max_hp":10)"));
    EXPECT_TRUE(draw(R"("hp":5,"max_hp":10)") == draw(R"("hp":50,"max_hp":100)"));
}

TEST(Diagram, ShowsPlainValuesAboveAndCountsBeside) {
    Pictures pictures({{10, 10}});
    const Image first = pictures.draw({StillGame(R"({"gold":1,"jobs":[{"id":1}]})")});
    const Image second = pictures.draw({StillGame(R"({"gold":2,"jobs":[{"id":1},{"id":2}]})")});
    EXPECT_FALSE(changed(first, second, picture_parts.status).empty());
    EXPECT_FALSE(changed(first, second, picture_parts.legend).empty());
    EXPECT_TRUE(changed(first, second, picture_parts.viewport).empty());
}

TEST(Diagram, AKindLooksTheSameWhateverElseIsThereAndWhateverCameBefore) {
    const StillGame alone = with_creep(R"("kind":"rat","x":8,"y":8)");
    const StillGame among(R"({"arrows":[{"id":1,"x":1,"y":1}],
        "creeps":[{"id":0,"kind":"bat","x":2,"y":1},{"id":1,"kind":"rat","x":8,"y":8}]})");
    Pictures pictures({{10, 10}});
    const Image crowded = pictures.draw({among});
    const Image lonely = pictures.draw({alone});
    const Rect difference = changed(crowded, lonely, picture_parts.viewport);
    EXPECT_FALSE(difference.empty());
    EXPECT_LT(difference.bottom, picture_parts.room.centre().y);
    EXPECT_TRUE(lonely == Pictures({{10, 10}}).draw({alone}));
}

TEST(Diagram, NoTwoKindsHaveTheSameMarker) {
    std::string creeps;
    for (int i = 0; i < 40; ++i) creeps += fmt::format(R"({{"id":{0},"kind":"rat{0}","x":1,"y":1}},)", i);
    creeps.pop_back();
    std::set<std::string> looks;
    picture::Scene(StillGame(R"({"creeps":[)" + creeps + "]}").held)
        .for_each([&](const picture::Marker& marker, const picture::Entity& /*entity*/) {
            looks.insert(fmt::format("{} {} {} {} {}", marker.is_hollow, marker.colour.r, marker.colour.g,
                                     marker.colour.b, marker.letter));
        });
    EXPECT_EQ(looks.size(), 40);
}

TEST(Diagram, WithNoSizeTheFieldHasRoundSidesAndIgnoresOneThatFlewOff) {
    const auto bounds = [](double x, double y) {
        const picture::Area area =
            picture::Scene(
                StillGame(fmt::format(R"({{"a":{{"x":{},"y":{}}},"b":{{"x":3,"y":2}}}})", x, y)).held)
                .round_bounds()
                .value();
        return std::array{area.corner.x, area.corner.y, area.size.x, area.size.y};
    };
    EXPECT_EQ(bounds(530, 40), (std::array<double, 4>{0, 0, 1000, 600}));
    EXPECT_EQ(bounds(799, 599), bounds(530, 40));
    EXPECT_EQ(bounds(-8, 1), (std::array<double, 4>{-10, 0, 20, 12}));
    EXPECT_EQ(bounds(1e300, 1), bounds(3, 2));
}

TEST(Diagram, PointsToAnEntityOutsideTheFieldAndCountsOneWithNoPlace) {
    EXPECT_GE(creep_pixels(10, R"("x":1e300,"y":5)").right, picture_parts.viewport.right - 1);
    EXPECT_TRUE(creep_pixels(10, R"("x":"NaN","y":5)").empty());
    Pictures pictures({{10, 10}});
    EXPECT_FALSE(changed(pictures.draw({with_creep(R"("x":"NaN","y":5)")}),
                         pictures.draw({with_creep(R"("x":5,"y":5)")}), picture_parts.legend)
                     .empty());
}

TEST(Diagram, DrawsAnyStateAtAnySize) {
    const StillGame game(fmt::format(
        R"({{"{0}":"{0}","hero":{{"x":-1e308,"y":1e308,"radius":1e308}},"\u5854":[
            {{"id":"\n{0}","kind":[1],"x":0,"y":0,"w":1e308,"h":1e-308,"angle":1e308,"hp":1e308,"max_hp":1e-308}},
            {{"id":null,"x":0.5,"y":0.5,"hp":"NaN","radius":-1}}]}})",
        std::string(900, 'w')));
    const Point far{Length{INT64_MAX / 2}, Length{INT64_MIN / 2}};
    for (const auto field : {std::optional<std::array<double, 2>>(), {{1e-300, 1e300}}, {{1, 1}}}) {
        Pictures pictures(field);
        for (const View& view :
             {View{{1, 1}}, View{{3, 700}}, View{{160, 90}, far, kMaxZoom}, View{{400, 90}, {}, kMinZoom}}) {
            const Image& image =
                pictures.painter->draw({game, {}, 0, std::string(900, 'f')}, view, ~0U, pictures.marks);
            EXPECT_EQ(image.size(), view.size);
            EXPECT_TRUE(is_opaque(image));
        }
    }
}

TEST(Diagram, DrawsACrowdAsDots) {
    StillGame game("{}");
    EntityList& ants = game.held.lists.emplace_back(EntityList{"ants", {"id", "x", "y"}});
    for (std::int64_t i = 0; i < 6000; ++i)
        ants.cells.insert(ants.cells.end(), {Value(i), Value(5.0), Value(5.0)});
    Pictures pictures({{10, 10}});
    EXPECT_EQ(changed(pictures.draw({game}), pictures.draw({StillGame("{}")}), picture_parts.viewport).size(),
              (Size{1, 1}));
}

TEST(Diagram, WritesOtherScriptsAsEscapesAndCutsLongNames) {
    EXPECT_EQ(picture::legible("a\xe5\xa1\x94\n", 200), "a\\u5854\\u000a");
    EXPECT_EQ(picture::legible("0123456789", 59), "0123456789");
    EXPECT_THAT(picture::legible("0123456789", 40), testing::MatchesRegex("01234?5?\\.\\.\\."));
}

TEST(Diagram, EachOverlayAddsToThePicture) {
    StillGame game = with_creep(R"("x":5,"y":5)");
    game.happened.push_back({.tick = Tick{89}, .type = "hit", .at = {{2, 2}}});
    const std::array commands{GivenCommand{Tick{80}, "build 4 2", "too little gold"}};
    const PaintedMoment moment{game, commands, 1, "gold is 3, not 4"};
    Pictures pictures({{10, 10}});
    for (const std::string_view overlay : {"grid", "events", "ids", "input", "stats", "failure"})
        EXPECT_FALSE(pictures.draw(moment, {{640, 360}}, overlay) == pictures.draw(moment)) << overlay;
    EXPECT_TRUE(pictures.draw({game}, {{640, 360}}, "failure") == pictures.draw({game}));
}

TEST(Diagram, FindsAnEntityByAnyIdAndItsList) {
    const StillGame game(R"({"ball":{"x":9,"y":1},"creeps":[{"id":0,"x":1,"y":1},{"id":"b-2","x":2,"y":1}],
                             "towers":[{"id":0,"x":3,"y":1}]})");
    const Pictures pictures({{10, 10}});
    const auto x_of = [&](std::string_view name) {
        const std::optional<Box> box =
            pictures.graphics->locate(game, *pictures.graphics->parse_entity(name));
        return box ? (box->min.x + box->max.x) / 2 / kTile : -1;
    };
    EXPECT_EQ(x_of("0"), 1);
    EXPECT_EQ(x_of("b-2"), 2);
    EXPECT_EQ(x_of("towers[0]"), 3);
    EXPECT_EQ(x_of("ball"), 9);
    EXPECT_EQ(x_of("towers[b-2]"), -1);
}

TEST(Diagram, DrawsTheMarksOfAToolInTheUnitsOfTheGame) {
    Pictures pictures({{4e6, 4e6}});
    const Image bare = pictures.draw({StillGame("{}")});
    pictures.marks.turn(Painter::kMarks, true);
    pictures.marks.pen(Painter::kMarks)
        .until_cleared()
        .box(Box::around({kTile * 2'000'000, kTile * 2'000'000}, kTile * 1'000'000));
    const Rect box = changed(pictures.draw({StillGame("{}")}), bare, picture_parts.viewport);
    expect_near(box.centre(), picture_parts.room.centre());
    EXPECT_NEAR(box.width(), picture_parts.room.height() / 2.0, 2);
}

TEST(Diagram, RefusesASkin) { EXPECT_FALSE(Pictures({}).graphics->open_assets({.skin = "art"})); }

}  // namespace
}  // namespace redoubt::attach
