#include <algorithm>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/collision/narrow/sweep.hpp"
#include "core/math/random.hpp"

namespace redoubt::convex {
namespace {

__extension__ using Big = __int128;

Point at(std::int64_t x, std::int64_t y) { return {{x}, {y}}; }
Point times(Point p, std::int64_t factor) { return {p.x * factor, p.y * factor}; }

/// The plain model: points as they were drawn. It knows no hull, no axes and no Minkowski difference.
struct Cloud {
    std::vector<Point> points;
    Length radius;

    Shape shape() const { return Shape::polygon(points, radius); }

    Cloud moved(Point step) const {
        Cloud cloud = *this;
        for (Point& point : cloud.points) point = point + step;
        return cloud;
    }
    Cloud swept(Point step) const {
        Cloud cloud = moved(step);
        cloud.points.insert(cloud.points.end(), points.begin(), points.end());
        return cloud;
    }
};

Big area(Point a, Point b, Point c) {
    return Big{(b - a).x.raw} * (c - a).y.raw - Big{(b - a).y.raw} * (c - a).x.raw;
}
int side(Point a, Point b, Point c) { return static_cast<int>(std::clamp<Big>(area(a, b, c), -1, 1)); }

bool is_near(Point p, Point a, Point b, Length reach) {
    const Big to_a = squared_length(p - a);
    const Big to_b = squared_length(p - b);
    const Big length = squared_length(b - a);
    if (to_a >= to_b + length || to_b >= to_a + length) return std::min(to_a, to_b) <= square(reach);
    return area(a, b, p) * area(a, b, p) <= square(reach) * length;
}

/// Whether the segment from `p` to `q` has a point of `other` near it, inside a triangle on it, or across it.
bool meets(const Cloud& own, Point p, Point q, const Cloud& other) {
    const Point apex = own.points.front();
    return std::ranges::any_of(other.points, [&](Point r) {
        const int turn = side(apex, p, q);
        const bool is_inside =
            turn != 0 && side(p, q, r) != -turn && side(q, apex, r) != -turn && side(apex, p, r) != -turn;
        return is_inside || is_near(r, p, q, own.radius + other.radius) ||
               std::ranges::any_of(other.points, [&](Point s) {
                   return side(p, q, r) * side(p, q, s) < 0 && side(r, s, p) * side(r, s, q) < 0;
               });
    });
}

bool plainly_touch(const Cloud& a, const Cloud& b) {
    const auto any_segment_meets = [](const Cloud& own, const Cloud& other) {
        for (std::size_t i = 0; i < own.points.size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                if (meets(own, own.points[i], own.points[j], other)) return true;
            }
        }
        return false;
    };
    return any_segment_meets(a, b) || any_segment_meets(b, a);
}

/// Draws on a coarse lattice, where shapes often just touch or collapse, at any scale up to the limit.
class Dice {
public:
    explicit Dice(std::uint64_t seed)
        : random_(Pcg32::seeded(seed)),
          pitch_(std::array<std::int64_t, 4>{1, 7, 1 << 16, kLimit.raw / 8}[below(4)]),
          is_rough_(below(2) == 0) {}

    std::int64_t below(std::int64_t bound) { return random_.below(static_cast<std::uint32_t>(bound)); }

    Length length(std::int64_t most) {
        return {is_rough_ ? below(most * pitch_ + 1) : below(most + 1) * pitch_};
    }
    Point point(std::int64_t most) {
        return Point{length(2 * most), length(2 * most)} - at(most * pitch_, most * pitch_);
    }

    Cloud cloud() {
        const std::int64_t spread = below(4) == 0 ? 8 : 3;
        const Point centre = point(8 - spread);
        Cloud cloud{std::vector<Point>(1 + below(below(2) == 0 ? 2 : kMaxCorners)),
                    below(2) == 0 ? Length{} : length(spread)};
        for (Point& each : cloud.points) each = centre + point(spread);
        if (below(5) == 0) {
            const Point a = cloud.points.front();
            const Point b = cloud.points.back();
            cloud.points = {a, b, {a.x, b.y}, {b.x, a.y}};
        }
        return cloud;
    }

private:
    Pcg32 random_;
    std::int64_t pitch_;
    bool is_rough_;
};

constexpr int kRounds = 200;

RC_GTEST_PROP(NarrowPhase, TouchesAsThePlainModelDoes, (std::uint64_t seed)) {
    for (int round = 0; round < kRounds; ++round) {
        Dice dice(mix(seed, round));
        const Cloud a = dice.cloud();
        const Cloud b = dice.cloud();
        RC_ASSERT(touches(a.shape(), b.shape()) == plainly_touch(a, b));
    }
}

RC_GTEST_PROP(NarrowPhase, ASweepHitsJustWhatItsPathTouchesAndIsNeverLate, (std::uint64_t seed)) {
    for (int round = 0; round < kRounds; ++round) {
        Dice dice(mix(seed, round));
        const Cloud a = dice.cloud();
        const Cloud b = dice.cloud();

        // A step of many short strides lets the model stop close before any time.
        const Point far = dice.point(16);
        const std::int64_t strides =
            std::max(std::max(abs(far.x), abs(far.y)).raw >> dice.below(8), std::int64_t{1});
        const Point stride{far.x / strides, far.y / strides};
        const Point step = times(stride, strides);

        const std::optional<Hit> hit = sweep(a.shape(), step, b.shape());
        RC_ASSERT(hit.has_value() == plainly_touch(a.swept(step), b));
        if (!hit) continue;
        RC_ASSERT(Fraction{} <= hit->time && hit->time <= kEndOfStep);
        RC_ASSERT((hit->normal == Point{}) == plainly_touch(a, b));
        if (hit->time > Fraction{}) {
            const std::int64_t before = (hit->time.raw * strides - 1) / kEndOfStep.raw;
            RC_ASSERT(!plainly_touch(a.swept(times(stride, before)), b));
        }
        // Rounding the place adds less than two units to the two of the time.
        RC_ASSERT(plainly_touch(a.moved(part_of(step, hit->time)), {b.points, b.radius + Length{4}}));
    }
}

RC_GTEST_PROP(NarrowPhase, ARayIsTheSweepOfAPoint, (std::uint64_t seed)) {
    for (int round = 0; round < kRounds; ++round) {
        Dice dice(mix(seed, round));
        const Cloud cloud = dice.cloud();
        const Point from = dice.point(8);
        const Point to = dice.point(8);
        const std::optional<Hit> hit = cast_ray(from, to, cloud.shape());
        RC_ASSERT(hit.has_value() == plainly_touch({{from, to}, {}}, cloud));
        if (hit) RC_ASSERT(hit->time == sweep(Shape::circle(from, {}), to - from, cloud.shape())->time);
    }
}

RC_GTEST_PROP(NarrowPhase, NothingTunnelsThroughAWallOfNoThickness, (std::uint64_t seed)) {
    Dice dice(seed);
    const auto anywhere = [&] { return Length{dice.below(2 * kLimit.raw - 1) + 1} - kLimit; };
    const Shape wall = Shape::capsule({anywhere(), -kLimit}, {anywhere(), kLimit}, {});
    const Point from{-kLimit, anywhere()};
    const Point to{kLimit, anywhere()};
    const std::optional<Hit> hit = sweep(Shape::circle(from, {dice.below(2)}), to - from, wall);
    RC_ASSERT(hit.has_value());
    RC_ASSERT(hit->normal.x < Length{});
}

TEST(NarrowPhase, AHullDropsInnerAndRepeatedPoints) {
    const Shape shape =
        Shape::polygon(std::array{at(4, 0), at(1, 1), at(0, 4), at(2, 0), at(0, 0), at(4, 0)});
    EXPECT_TRUE(std::ranges::equal(shape.corners(), std::array{at(0, 0), at(4, 0), at(0, 4)}));
    EXPECT_TRUE(
        std::ranges::equal(shape.moved(at(1, 2)).corners(), std::array{at(1, 2), at(5, 2), at(1, 6)}));
    const Box bounds = Shape::capsule(at(3, 0), at(0, 5), {1}).moved(at(1, 1)).bounds();
    EXPECT_TRUE(bounds.min == at(0, 0) && bounds.max == at(5, 7));
}

TEST(NarrowPhase, OneUnitDecidesAtTheLimit) {
    const std::int64_t n = kLimit.raw / 5;
    const Shape slope = Shape::capsule(at(-4 * n, 3 * n), at(4 * n, -3 * n), {});
    EXPECT_TRUE(touches(slope, Shape::circle(at(3 * n, 4 * n), {5 * n})));
    EXPECT_FALSE(touches(slope, Shape::circle(at(3 * n, 4 * n), {5 * n - 1})));
}

TEST(NarrowPhase, AHitHasItsTimeAndNormal) {
    struct Row {
        Shape mover, obstacle;
        Point normal;
    };
    const Shape box = Shape::box({at(-10, -10), at(10, 10)});
    const Shape ball = Shape::circle({}, {20});
    for (const Row& row :
         {Row{box, box.moved(at(120, 5)), at(-1, 0)}, Row{ball, box.moved(at(130, 0)), at(-1, 0)},
          Row{ball, Shape::circle(at(140, 30), {30}), at(-4, -3)},
          Row{ball, box.moved(at(126, -22)), at(-4, 3)},
          Row{ball, Shape::capsule(at(85, 80), at(145, 0), {16}), at(-4, -3)},
          Row{Shape::circle({}, {}), Shape::capsule(at(100, 0), at(200, 0), {}), at(-1, 0)}}) {
        const std::optional<Hit> hit = sweep(row.mover, at(400, 0), row.obstacle);
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->time.raw, kEndOfStep.raw / 4);
        EXPECT_TRUE(area({}, hit->normal, row.normal) == 0 && hit->normal.x < Length{});
    }
}

TEST(NarrowPhaseDeathTest, RefusesWhatIsBeyondItsLimits) {
    const Shape dot = Shape::circle({}, {});
    const Point beyond{kLimit + Length{1}, {}};
    EXPECT_DEATH(Shape::circle(beyond, {}), "");
    EXPECT_DEATH(Shape::circle({}, {-1}), "");
    EXPECT_DEATH(Shape::polygon({}), "");
    EXPECT_DEATH(dot.moved(beyond), "");
    EXPECT_DEATH(sweep(dot, times(beyond, 2), dot), "");
}

}  // namespace
}  // namespace redoubt::convex
