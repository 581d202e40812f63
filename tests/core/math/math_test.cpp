#include <array>
#include <cstdint>
#include <set>

#include <gtest/gtest.h>

#include "core/math/geometry.hpp"
#include "core/math/integer.hpp"
#include "core/math/quantity.hpp"
#include "core/math/random.hpp"

namespace redoubt {
namespace {

template <class A, class B>
concept Addable = requires(A a, B b) { a + b; };

using Apples = Quantity<struct ApplesTag>;
static_assert(Addable<Apples, Apples> && !Addable<Apples, Length> && !Addable<Apples, int>);

Point point(std::int64_t x, std::int64_t y) { return {{x}, {y}}; }

TEST(Quantity, CountsLikeAnInteger) {
    Apples apples{7};
    apples += Apples{5} * 2;
    apples -= Apples{9} / 2;
    EXPECT_EQ(apples.raw, 13);
    EXPECT_EQ(apples / Apples{4}, 3);
    EXPECT_EQ((apples % Apples{4}).raw, 1);
    EXPECT_EQ((-apples / 2).raw, -6);
    EXPECT_EQ(abs(-apples), apples);
    EXPECT_LT(-apples, apples);
}

TEST(Isqrt, IsExactAroundSquaresThatADoubleCannotTellApart) {
    for (const std::int64_t root : {1, 2, 3, 65'536, 94'906'267, 1'000'000'007, INT32_MAX}) {
        EXPECT_EQ(isqrt(root * root - 1), root - 1);
        EXPECT_EQ(isqrt(root * root), root);
        EXPECT_EQ(isqrt(root * root + 2 * root), root);
    }
    EXPECT_EQ(isqrt(std::int64_t{1} << 62), std::int64_t{1} << 31);
}

TEST(Division, RoundsAsItsNameSays) {
    struct Case {
        std::int64_t n, divisor, down, nearest, up;
    };
    for (const auto [n, divisor, down, nearest, up] :
         {Case{0, 4, 0, 0, 0}, Case{5, 4, 1, 1, 2}, Case{6, 4, 1, 2, 2}, Case{8, 4, 2, 2, 2},
          Case{7, 5, 1, 1, 2}, Case{8, 5, 1, 2, 2}}) {
        EXPECT_EQ(floor_div(n, divisor), down);
        EXPECT_EQ(floor_div(-n, divisor), -up);
        EXPECT_EQ(round_div(n, divisor), nearest);
        EXPECT_EQ(ceil_div(n, divisor), up);
    }
}

TEST(EvenShare, SpreadsTheRemainderAndAddsUpExactly) {
    // The running totals of 10 in 4 parts are 2.5, 5, 7.5 and 10, rounded down.
    EXPECT_EQ(
        (std::array{even_share(10, 4, 0), even_share(10, 4, 1), even_share(10, 4, 2), even_share(10, 4, 3)}),
        (std::array<std::int64_t, 4>{2, 3, 2, 3}));
    for (const std::int64_t total : {0, 1, 29, 20'480, 1'024'000'000}) {
        std::int64_t sum = 0;
        for (int i = 0; i < 30; ++i) sum += even_share(total, 30, i);
        EXPECT_EQ(sum, total);
    }
}

TEST(Geometry, TilesAreCountedDownwardAndHaveTheirCentreAtAHalf) {
    EXPECT_EQ(floor_tiles({65'535}), 0);
    EXPECT_EQ(floor_tiles({65'536}), 1);
    EXPECT_EQ(floor_tiles({-1}), -1);
    EXPECT_EQ(tile_centre(0, 2), point(32'768, 163'840));
}

TEST(Geometry, ABoxIncludesItsEdges) {
    const Box box = Box::spanning(point(4, -1), point(2, 3)).grown({1});
    EXPECT_TRUE(box.contains(point(1, -2)));
    EXPECT_TRUE(box.contains(point(5, 4)));
    for (const Point outside : {point(0, 0), point(6, 0), point(3, -3), point(3, 5)})
        EXPECT_FALSE(box.contains(outside));
    EXPECT_EQ(box.clamp(point(9, -9)), point(5, -2));
    EXPECT_EQ(box.clamp(point(3, 0)), point(3, 0));
}

TEST(Geometry, ACircleIncludesItsEdge) {
    const Circle circle{point(10, 20), {5}};
    EXPECT_TRUE(circle.contains(point(13, 16)));
    EXPECT_FALSE(circle.contains(point(15, 21)));
    EXPECT_EQ(circle.bounds().min, point(5, 15));
    EXPECT_EQ(circle.bounds().max, point(15, 25));
}

TEST(Pcg32, GivesThePublishedSequence) {
    Pcg32 random = Pcg32::seeded(42);
    for (const std::uint32_t expected :
         {0xa15c02b7U, 0x7b47f409U, 0xba1d3330U, 0x83d2f293U, 0xbfa4784bU, 0xcbed606eU})
        EXPECT_EQ(random.next(), expected);
}

TEST(Pcg32, ScalesExactlyOneDrawToABound) {
    Pcg32 random = Pcg32::seeded(42);
    EXPECT_EQ(random.below(100), 63);  // 0xa15c02b7 / 2^32 = 0.6303
    EXPECT_EQ(random.below(1), 0);
    EXPECT_EQ(random.below(65'536), 0xba1d);
}

TEST(Mix, FollowsSplitMix64AndKeepsNeighboursApart) {
    EXPECT_EQ(mix(0, 0), 0xe220a8397b1dcdafU);
    EXPECT_EQ(mix(0, 1), 0x6e789e6aa1b965f4U);
    std::set<std::uint64_t> seen;
    for (std::uint64_t i = 0; i < 1024; ++i) seen.insert(mix(i / 32, i % 32));
    EXPECT_EQ(seen.size(), 1024);
}

}  // namespace
}  // namespace redoubt
