#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <string>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/gfx/camera.hpp"
#include "core/gfx/canvas.hpp"
#include "core/gfx/draw_list.hpp"
#include "core/gfx/font.hpp"
#include "core/gfx/transform.hpp"
#include "core/math/random.hpp"
#include "tests/core/gfx/common.hpp"

namespace redoubt {
namespace {

/// Clear and opaque pixels are as likely as all the others together, since they take paths of their own.
Colour random_colour(Pcg32& random) {
    const std::array opacities{0U, 255U, random.below(256)};
    const unsigned opacity = opacities[random.below(3)];
    return rgb(random.next()).faded(opacity);
}

Image random_image(Pcg32& random, Size size) {
    return painted(size, [&](int /*x*/, int /*y*/) { return random_colour(random); });
}

Image row_of(std::initializer_list<Colour> colours) {
    return painted({static_cast<int>(colours.size()), 1},
                   [&](int x, int /*y*/) { return colours.begin()[x]; });
}

TEST(Colour, ScalingAByteRoundsToTheNearest) {
    for (unsigned value = 0; value < 256; ++value) {
        for (unsigned fraction = 0; fraction < 256; ++fraction) {
            ASSERT_EQ(scale_byte(value, fraction), (2 * value * fraction + 255) / 510);
        }
    }
}

TEST(Colour, BlendsToKnownValues) {
    EXPECT_EQ(over(kRed, kBlue), kRed);
    EXPECT_EQ(over({}, kBlue), kBlue);
    EXPECT_EQ(over(kRed.faded(128), kBlue), (Colour{128, 0, 127, 255}));
    EXPECT_EQ(over(kRed.faded(128), kBlue.faded(128)), (Colour{128, 0, 64, 192}));
}

TEST(Colour, AWashKeepsToTheShape) {
    EXPECT_EQ(tinted(Colour{}, kRed), Colour{});
    EXPECT_EQ(tinted(kBlue, {}), kBlue);
    EXPECT_EQ(tinted(kBlue.faded(100), kRed), kRed.faded(100));
    EXPECT_EQ(tinted(kBlue, kRed.faded(51)), (Colour{51, 0, 204, 255}));
}

RC_GTEST_PROP(Kernels, AllGiveThePixelsOfOver, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const Image source = random_image(random, {80, 1});
    const Image before = random_image(random, {80, 1});
    const Colour colour = random_colour(random);
    const int start = between(random, 0, 9);
    const int count = between(random, 0, 70);
    const auto expected = [&](const auto& above) {
        return painted(before.size(), [&](int x, int y) {
            return x >= start && x < start + count ? over(above(x - start), before.at(x, y))
                                                   : before.at(x, y);
        });
    };
    for (const Kernels& kernels : supported_kernels()) {
        Image blended = before;
        kernels.blend({&blended.at(start, 0)}, {&source.at(0, 0)}, {count, 1});
        RC_ASSERT(blended == expected([&](int x) { return source.at(x, 0); }));
        Image covered = before;
        kernels.cover(&covered.at(start, 0), colour, count);
        RC_ASSERT(covered == expected([&](int /*x*/) { return colour; }));
    }
}

RC_GTEST_PROP(Canvas, GivesThePictureOfACrowdThatHidesItself, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    std::vector<Sprite> sprites;
    for (int i = 0; i < 4; ++i) {
        // Each has a clear margin, then rows that are opaque but for holes, then rows of anything.
        const Spot margin{between(random, 0, 9), between(random, 0, 3)};
        sprites.emplace_back(painted({between(random, 1, 80), between(random, 1, 30)}, [&](int x, int y) {
            if (x < margin.x || y < margin.y) return Colour{};
            return y < 20 ? rgb(random.next()).faded(random.below(40) == 0 ? 0 : 255) : random_colour(random);
        }));
    }
    Image expected({200, 40}, kBlue);
    DrawList list;
    list.clip_to(expected.bounds());
    list.fill(expected.bounds(), kBlue);
    for (int i = 0; i < 150; ++i) {
        const Sprite& sprite = sprites[random.below(4)];
        const Spot corner{between(random, -60, 200), between(random, -20, 40)};
        const Rect clip = expected.bounds().grown(-between(random, 0, 5));
        list.clip_to(clip);
        list.put(sprite, corner);
        const Rect area = sprite.image().bounds().moved(corner).clipped(clip);
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x)
                expected.at(x, y) = over(sprite.image().at(x - corner.x, y - corner.y), expected.at(x, y));
        }
    }
    for (const Kernels& kernels : supported_kernels())
        RC_ASSERT(Canvas().paint(expected.size(), list.draws(), kernels) == expected);
}

TEST(Kernels, AllAgreeOnEveryOpacityOverEveryValue) {
    const Image above = painted({256, 256}, [](int /*x*/, int y) { return rgb(0xff8001).faded(y); });
    const Image below = painted({256, 256}, [](int x, int /*y*/) { return kWhite.faded(x); });
    Image expected = below;
    paste(expected, above, {});
    for (const Kernels& kernels : supported_kernels()) {
        Image blended = below;
        kernels.blend({&blended.at(0, 0), 256}, {&above.at(0, 0), 256}, above.size());
        EXPECT_TRUE(blended == expected) << kernels.name;
    }
}

TEST(Kernels, AreChosenByName) {
    const auto supported = supported_kernels();
    EXPECT_EQ(supported.back().name, "scalar");
#if defined(__x86_64__) || defined(__aarch64__)
    EXPECT_GT(supported.size(), 1U);
#endif
    for (const Kernels& kernels : supported) {
        setenv("REDOUBT_SIMD", std::string(kernels.name).c_str(), /*replace=*/1);
        EXPECT_EQ(&default_kernels(), &kernels);
    }
    setenv("REDOUBT_SIMD", "abacus", /*replace=*/1);
    EXPECT_EQ(&default_kernels(), &supported.front());
    unsetenv("REDOUBT_SIMD");
    EXPECT_EQ(&default_kernels(), &supported.front());
}

TEST(Scaling, EnlargesCrisplyAndEvenly) {
    EXPECT_EQ(scaled(row_of({kRed, kBlue}), {4, 1}), row_of({kRed, kRed, kBlue, kBlue}));
    EXPECT_EQ(scaled(row_of({kRed, kBlue}), {5, 1}), row_of({kRed, kRed, {128, 0, 128, 255}, kBlue, kBlue}));
}

TEST(Scaling, ShrinksToTheMean) {
    EXPECT_EQ(scaled(row_of({kWhite, kBlack, kBlack, kBlack}), {1, 1}), row_of({{64, 64, 64, 255}}));
    EXPECT_EQ(scaled(row_of({kWhite, kBlack, kBlack}), {2, 1}), row_of({{170, 170, 170, 255}, kBlack}));
    EXPECT_EQ(scaled(row_of({kRed, {}}), {1, 1}), row_of({kRed.faded(128)}));
}

RC_GTEST_PROP(Scaling, KeepsAFlatColourAndAnUnchangedSize, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const Size from{between(random, 1, 30), between(random, 1, 30)};
    const Size to{between(random, 0, 30), between(random, 0, 30)};
    const Colour colour = random_colour(random);
    RC_ASSERT(scaled(Image(from, colour), to) == Image(to, colour));
    const Image image = random_image(random, from);
    RC_ASSERT(scaled(image, from) == image);
}

RC_GTEST_PROP(Turning, IsExactByQuarters, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const Size size{between(random, 1, 9), between(random, 1, 9)};
    const Image image = random_image(random, size);
    RC_ASSERT(turned(image, {3, 0}) == image);
    RC_ASSERT(turned(image, {0, 7}) == mirrored(transposed(image)));
    RC_ASSERT(turned(image, {0, -1}) == transposed(mirrored(image)));
}

TEST(Turning, PointsTheRightSideAlongTheHeading) {
    const Image bar = painted({20, 4}, [](int x, int /*y*/) { return x < 10 ? kBlue : kRed; });
    const Image image = turned(bar, {1, -1});
    ASSERT_EQ(image.size(), (Size{17, 17}));
    EXPECT_EQ(image.at(13, 3), kRed);
    EXPECT_EQ(image.at(3, 13), kBlue);
    EXPECT_EQ(image.at(3, 3), Colour{});
}

TEST(SpriteCache, MakesEachStyleOnceAndKeepsToItsBudget) {
    const Image image = row_of({kRed, kBlue});
    SpriteCache cache;
    const Sprite& large = cache.get(image, {{4, 2}});
    EXPECT_EQ(&cache.get(image, {{4, 2}}), &large);
    EXPECT_EQ(large.image(), scaled(image, {4, 2}));
    EXPECT_EQ(cache.get(image, {{2, 1}, kWhite}).image(), row_of({kWhite, kWhite}));
    EXPECT_EQ(cache.get(image, {{2, 1}, {}, {-1, 0}}).image(), row_of({kBlue, kRed}));
    cache.trim(48);
    EXPECT_EQ(cache.bytes(), 48U);
    cache.trim(47);
    EXPECT_EQ(cache.bytes(), 0U);
}

RC_GTEST_PROP(DrawList, InBandsEqualsPastingPixelByPixel, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const auto random_rect = [&] {
        return Rect::at({between(random, -12, 24), between(random, -12, 24)},
                        {between(random, 0, 30), between(random, 0, 30)});
    };
    const Image before = random_image(random, {24, 20});
    Image expected = before;
    std::vector<Sprite> sprites;
    sprites.reserve(6);
    DrawList list;
    for (int i = 0; i < 6; ++i) {
        const Rect clip = random_rect().grown(4);
        const Rect area = random_rect();
        const Colour colour = random_colour(random);
        const Image image = i % 3 == 0 ? random_image(random, area.size()) : Image(area.size(), colour);
        list.clip_to(clip);
        if (i % 3 == 1) {
            list.fill(area, colour);
        } else {
            list.put(sprites.emplace_back(image), area.corner());
        }
        const auto unless_clipped = [&](int x, int y) {
            return clip.contains(area.corner() + Spot{x, y}) ? image.at(x, y) : Colour{};
        };
        paste(expected, painted(area.size(), unless_clipped), area.corner());
    }
    for (const Kernels& kernels : supported_kernels()) {
        Image image = before;
        for (int top = -3; top < 20; top += 7)
            rasterise(list.draws(), image, {-5, top, 99, top + 7}, kernels);
        RC_ASSERT(image == expected);
    }
}

std::string dots_of(const Image& image) {
    std::string dots;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) dots += image.at(x, y).a == 0 ? '.' : '#';
        dots += '/';
    }
    return dots;
}

TEST(Font, DrawsKnownDots) {
    EXPECT_EQ(dots_of(text_image("T!", kRed)),
              "#####.#/..#...#/..#...#/..#...#/..#...#/..#..../..#...#/......./......./");
    EXPECT_EQ(text_width(""), 0);
    for (char digit = '0'; digit <= '9'; ++digit) EXPECT_EQ(text_width({&digit, 1}), 5);
}

TEST(Font, HasItsOwnGlyphForEachPrintableCharacterAndOneBoxForTheRest) {
    const std::string box = dots_of(text_image("\x7f", kRed));
    std::set<std::string> glyphs{box};
    for (char c = ' '; c <= '~'; ++c)
        EXPECT_TRUE(glyphs.insert(dots_of(text_image({&c, 1}, kRed))).second) << c;
    for (const char* other : {"\n", "é", "村", "🐉", "\x80", "\xff"})
        EXPECT_EQ(dots_of(text_image(other, kRed)), box);
    EXPECT_EQ(text_width("村庄"), 11);
}

TEST(Font, DrawsLargerDots) {
    const Image small = text_image("Wave 7", kRed);
    Image image({3 * small.width(), 3 * small.height()});
    DrawList list;
    list.clip_to(image.bounds());
    draw_text(list, "Wave 7", {}, 3, kRed);
    rasterise(list.draws(), image, image.bounds(), default_kernels());
    EXPECT_EQ(image, scaled(small, image.size()));
}

TEST(Camera, PutsItsCentreInTheMiddleOfTheViewport) {
    const Camera camera({0, 20, 200, 120}, {kTile * 10, kTile * 5}, kPixelPerTile * 48);
    EXPECT_EQ(camera.to_picture(Point{kTile * 10, kTile * 5}), (Spot{100, 70}));
    EXPECT_EQ(camera.to_picture(tile_centre(9, 5)), (Spot{76, 94}));
    EXPECT_EQ(camera.to_world({148, 22}), (Point{kTile * 11, kTile * 4}));
}

RC_GTEST_PROP(Camera, FitsAnyWorldIntoAnyViewport, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const Size tiles{between(random, 2, 1024), between(random, 2, 1024)};
    const Rect viewport = Rect::at({3, 44}, {between(random, 1, 8192), between(random, 1, 8192)});
    const Camera camera(viewport, {kHalfTile * tiles.width, kHalfTile * tiles.height},
                        fitting_scale(tiles, viewport.size()));
    const Rect world = camera.to_picture(Box{{}, {kTile * tiles.width, kTile * tiles.height}});
    RC_ASSERT(world.clipped(viewport) == world);
    RC_ASSERT(world.width() == viewport.width() || world.height() == viewport.height());
}

}  // namespace
}  // namespace redoubt
