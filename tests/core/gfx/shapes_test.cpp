#include <algorithm>
#include <functional>
#include <numbers>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/gfx/canvas.hpp"
#include "core/gfx/contact_sheet.hpp"
#include "core/gfx/debug_draw.hpp"
#include "core/gfx/font.hpp"
#include "core/gfx/transform.hpp"
#include "core/math/random.hpp"
#include "tests/core/gfx/common.hpp"

namespace redoubt {
namespace {

constexpr Vertex at_pixel(int x, int y) { return {x * kSubpixels, y * kSubpixels}; }

/// Near a small picture, tiny, or as far away as a shape may be.
Shape random_shape(Pcg32& random) {
    const int reach = std::array{3, 700, 700, kFarthestSubpixel - 300}[random.below(4)];
    const auto vertex = [&] {
        return Vertex{300 + between(random, -reach, reach), 300 + between(random, -reach, reach)};
    };
    const std::array vertices{vertex(), vertex(), vertex()};
    const int radius = between(random, 0, reach);
    const std::array shapes{Shape::capsule(vertices[0], vertices[1], radius / 3),
                            Shape::cone(vertices[0], vertices[1], radius),
                            Shape::triangle(vertices[0], vertices[1], vertices[2])};
    const Shape shape = shapes[random.below(3)];
    return random.below(2) == 0 ? shape : shape.outlined(between(random, 1, 80));
}

double area_of(const Shape& shape) {
    const Rect bounds = shape.bounds();
    double sum = 0;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        for (int x = bounds.left; x < bounds.right; ++x) sum += coverage(shape, {x, y}) / 255.0;
    }
    return sum;
}

TEST(Shape, CoversTheAreaOfItsFigure) {
    constexpr double kPi = std::numbers::pi;
    const Shape disc = Shape::capsule(at_pixel(3, 4), at_pixel(3, 4), 20 * kSubpixels);
    const std::vector<std::pair<Shape, double>> cases{
        {disc, kPi * 400},
        {disc.outlined(2 * kSubpixels), 2 * kPi * 20 * 2},
        {Shape::capsule(at_pixel(0, 0), at_pixel(30, 40), 5 * kSubpixels), 50 * 10 + kPi * 25},
        {Shape::triangle(at_pixel(0, 0), at_pixel(40, 0), at_pixel(10, 30)), 600},
        {Shape::triangle(at_pixel(0, 0), at_pixel(10, 30), at_pixel(40, 0)), 600},
        {Shape::cone(at_pixel(0, 0), at_pixel(-24, 32), 40 * kSubpixels), kPi * 1600 / 4},
    };
    for (const auto& [shape, area] : cases) EXPECT_NEAR(area_of(shape), area, area / 100);
}

RC_GTEST_PROP(Shape, IsRasterisedInAnyPartAsPixelByPixel, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const Shape shape = random_shape(random);
    const Colour colour = kRed.faded(between(random, 200, 255));
    const Image expected =
        painted({40, 36}, [&](int x, int y) { return over(colour.faded(coverage(shape, {x, y})), kBlack); });

    Image image(expected.size(), kBlack);
    DrawList list;
    list.clip_to(image.bounds());
    list.draw(shape, colour);
    const int side = between(random, 1, 40);
    for (int y = 0; y < 36; y += side) {
        for (int x = 0; x < 40; x += side)
            rasterise(list.draws(), image, Rect::at({x, y}, {side, side}), default_kernels());
    }
    RC_ASSERT(image == expected);
}

RC_GTEST_PROP(Canvas, GivesThePictureOfItsDrawsWhateverCameBefore, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const Sprite sprite(Image({30, 9}, kRed.faded(90)));
    const auto random_step = [&]() -> std::function<void(DrawList&)> {
        const Spot at{between(random, -40, 200), between(random, -20, 50)};
        const Colour colour = rgb(random.next()).faded(140);
        if (random.below(3) == 0) return [&sprite, at](DrawList& list) { list.put(sprite, at); };
        return [at, colour](DrawList& list) { list.fill(Rect::at(at, {50, 20}), colour); };
    };
    std::vector steps{random_step(), random_step(), random_step(), random_step()};
    Canvas canvas;
    for (int frame = 0; frame < 5; ++frame) {
        if (random.below(2) == 0) steps[random.below(4)] = random_step();
        std::swap(steps[0], steps[random.below(4)]);
        Image expected({random.below(5) == 0 ? 131 : 200, 40});
        DrawList list;
        list.clip_to(expected.bounds().grown(9));
        list.fill(expected.bounds(), kBlack);
        for (const auto& step : steps) step(list);
        rasterise(list.draws(), expected, expected.bounds(), default_kernels());
        RC_ASSERT(canvas.paint(expected.size(), list.draws(), default_kernels()) == expected);
    }
}

TEST(Canvas, PaintsOnlyWhatChanged) {
    constexpr Size kSize{1280, 704};
    Canvas canvas;
    const auto paint = [&](int x) {
        DrawList list;
        list.clip_to(Rect::at({}, kSize));
        list.fill(Rect::at({}, kSize), kBlack);
        list.fill(Rect::at({x, 1}, {4, 4}), kRed);
        canvas.paint(kSize, list.draws(), default_kernels());
        return canvas.painted_pixels();
    };
    EXPECT_EQ(paint(1), kSize.area());
    EXPECT_EQ(paint(1), 0);
    EXPECT_LT(paint(700), kSize.area() / 100);
    canvas.forget();
    EXPECT_EQ(paint(700), kSize.area());
}

/// A picture of 100 x 100 pixels, at ten to a tile.
struct Debug : testing::Test {
    static constexpr DebugDraw::Category kOn = 3;
    static constexpr DebugDraw::Category kOff = 4;

    Debug() { debug.turn(kOn, true); }

    /// The smallest rectangle that holds all that is drawn.
    Rect drawn(Point centre = {kTile * 5, kTile * 5}, int pixels_per_tile = 10) {
        image = Image({100, 100});
        DrawList list;
        list.clip_to(image.bounds());
        debug.draw(list, Camera(image.bounds(), centre, kPixelPerTile * pixels_per_tile));
        rasterise(list.draws(), image, image.bounds(), default_kernels());
        Rect area{100, 100, 0, 0};
        for (int i = 0; i < 100 * 100; ++i) {
            if (image.pixels()[i].a < 40) continue;
            area = {std::min(area.left, i % 100), std::min(area.top, i / 100),
                    std::max(area.right, i % 100 + 1), i / 100 + 1};
        }
        return area;
    }

    static Point tiles(int x, int y) { return {kTile * x, kTile * y}; }

    DebugDraw debug;
    Image image;
};

TEST_F(Debug, DrawsEachShapeWhereItIsAsked) {
    using Pen = DebugDraw::Pen;
    const std::vector<std::pair<std::function<void(Pen)>, Rect>> cases{
        {[](Pen pen) { pen.point(tiles(2, 3)); }, {17, 27, 23, 33}},
        {[](Pen pen) { pen.line(tiles(2, 3), tiles(6, 3)); }, {19, 29, 61, 31}},
        {[](Pen pen) { pen.arrow(tiles(2, 3), tiles(6, 3)); }, {19, 25, 60, 35}},
        {[](Pen pen) { pen.triangle(tiles(2, 3), tiles(6, 3), tiles(2, 7)); }, {19, 29, 61, 71}},
        {[](Pen pen) { pen.box(tiles(6, 7), tiles(2, 3)); }, {20, 30, 60, 70}},
        {[](Pen pen) { pen.circle(tiles(5, 4), kTile * 2); }, {29, 19, 71, 61}},
        {[](Pen pen) { pen.capsule(tiles(3, 4), tiles(6, 4), kTile); }, {19, 29, 71, 51}},
        {[](Pen pen) { pen.cone(tiles(1, 5), tiles(5, 5), kTile * 3); }, {9, 25, 51, 75}},
        {[](Pen pen) { pen.text(tiles(1, 2), "H"); }, {14, 24, 24, 38}},
        {[](Pen pen) { pen.tinted(255).text(tiles(1, 2), "H"); }, Rect::at({10, 20}, plate_size("H", 2))},
    };
    for (const auto& [draw, area] : cases) {
        debug.clear(kOn);
        draw(debug.pen(kOn).wide(2));
        EXPECT_EQ(drawn(), area) << area.left << ' ' << area.top;
    }
}

TEST_F(Debug, TintsTheInsideOnlyWhenAsked) {
    REDOUBT_DRAW(debug, kOn).in(kRed).circle(tiles(2, 2), kTile);
    REDOUBT_DRAW(debug, kOn).in(kRed).tinted(99).circle(tiles(7, 7), kTile);
    drawn();
    EXPECT_EQ(image.at(20, 20), Colour{});
    EXPECT_EQ(image.at(30, 20), kRed);
    EXPECT_EQ(image.at(70, 70), kRed.faded(99));
}

TEST_F(Debug, MovesTheWorldWithTheCameraButNotTheScreen) {
    REDOUBT_DRAW(debug, kOn).box(Spot{10, 10}, tiles(6, 6));
    EXPECT_EQ(drawn(), (Rect{10, 10, 60, 60}));
    EXPECT_EQ(drawn(tiles(4, 5), 20), (Rect{10, 10, 90, 70}));
    debug.clear(kOn);
    REDOUBT_DRAW(debug, kOn).wide(2).circle(tiles(5, 5), 7);
    EXPECT_EQ(drawn(tiles(5, 5), 40), (Rect{42, 42, 58, 58}));
}

TEST_F(Debug, ClipsShapesOfAnySize) {
    const Point far{{INT64_MAX / 4}, {}};
    REDOUBT_DRAW(debug, kOn).arrow(Point{} - far, far);
    REDOUBT_DRAW(debug, kOn).cone(Spot{INT32_MAX, INT32_MIN}, far, far.x);
    REDOUBT_DRAW(debug, kOn).tinted(255).circle(Point{}, far.x);
    EXPECT_EQ(drawn({}, 4096), (Rect{0, 0, 100, 100}));
}

TEST_F(Debug, KeepsAShapeForATickATimeOrUntilCleared) {
    debug.advance_to(100);
    REDOUBT_DRAW(debug, kOn).box(Spot{0, 0}, Spot{30, 5});
    REDOUBT_DRAW(debug, kOn).lasting(60).box(Spot{0, 0}, Spot{20, 5});
    REDOUBT_DRAW(debug, kOn).until_cleared().box(Spot{0, 0}, Spot{10, 5});
    for (const auto& [tick, right] : {std::pair{100, 30}, {101, 20}, {159, 20}, {160, 10}, {9'999'999, 10}}) {
        debug.advance_to(tick);
        EXPECT_EQ(drawn().right, right) << tick;
    }
    debug.turn(kOn, false);
    EXPECT_TRUE(drawn().empty());
    debug.turn(kOn, true);
    EXPECT_FALSE(drawn().empty());
    debug.clear(kOn);
    EXPECT_TRUE(drawn().empty());
}

TEST_F(Debug, EvaluatesNothingForACategoryThatIsOff) {
    int evaluated = 0;
    REDOUBT_DRAW(debug, kOff).point(Spot{++evaluated, 0});
    EXPECT_EQ(evaluated, 0);
    REDOUBT_DRAW(debug, kOn).point(Spot{++evaluated, 0});
    EXPECT_EQ(evaluated, 1);
}

TEST(ContactSheet, HoldsEachPictureWholeInRows) {
    const ContactSheetLayout layout{{40, 30}, 5, ContactSheetLayout::natural_columns(5)};
    EXPECT_EQ(layout.columns, 3);
    ContactSheet sheet(layout);
    for (int i = 1; i <= 5; ++i) sheet.add(Image(layout.picture, rgb(i)), "a caption much too long for it");
    const std::span<const Colour> pixels = sheet.image().pixels();
    for (int i = 1; i <= 5; ++i) EXPECT_EQ(std::ranges::count(pixels, rgb(i)), 40 * 30);
    EXPECT_EQ(sheet.image().at(4, 4 + 47), rgb(4));

    const ContactSheetLayout shrunk = ContactSheetLayout{{1280, 720}, 100, 10}.shrunk_to(2000);
    EXPECT_EQ(shrunk.picture, (Size{195, 109}));
    EXPECT_EQ(shrunk.size().width, 1994);
}

}  // namespace
}  // namespace redoubt
