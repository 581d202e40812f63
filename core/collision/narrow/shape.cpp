#include "core/collision/narrow/shape.hpp"

#include <algorithm>
#include <limits>

#include "core/collision/narrow/outline.hpp"
#include "core/debug/assert.hpp"

namespace redoubt::convex {
namespace {

constexpr Box kPlane = Box::around({}, kLimit);

enum class Separation : std::uint8_t { none, within_reach, beyond_reach };

/// The widest separation along the normals of the edges of `a`.
Separation separation(Outline a, Outline b, Length reach) {
    Separation widest = Separation::none;
    Point from = a.back();
    for (const Point to : a) {
        const Point edge = to - from;
        std::int64_t least = std::numeric_limits<std::int64_t>::max();
        for (const Point corner : b) least = std::min(least, cross(corner - from, edge));
        // That is a distance times the edge's length, so squares spare the root.
        if (least > 0) {
            if (squared(least) > Wide{square(reach)} * squared_length(edge)) return Separation::beyond_reach;
            widest = Separation::within_reach;
        }
        from = to;
    }
    return widest;
}

/// Whether a corner of `b` is within reach of an edge of `a` that faces it.
bool reaches_corner(Outline a, Outline b, Length reach) {
    Point from = a.back();
    for (const Point to : a) {
        const Point edge = to - from;
        const std::int64_t length = squared_length(edge);
        for (const Point corner : b) {
            const std::int64_t out = cross(corner - from, edge);
            if (out < 0 || squared(out) > Wide{square(reach)} * length) continue;
            const std::int64_t along = dot(corner - from, edge);
            if (along > 0 && along < length) return true;
            if (squared_length(corner - (along <= 0 ? from : to)) <= square(reach)) return true;
        }
        from = to;
    }
    return false;
}

}  // namespace

Shape Shape::box(const Box& box) {
    REDOUBT_ASSERT(box.min.x <= box.max.x && box.min.y <= box.max.y);
    return polygon(std::array{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}});
}

Shape Shape::circle(Point centre, Length radius) { return polygon(std::array{centre}, radius); }

Shape Shape::capsule(Point from, Point to, Length radius) { return polygon(std::array{from, to}, radius); }

Shape Shape::polygon(std::span<const Point> points, Length radius) {
    REDOUBT_ASSERT(!points.empty() && points.size() <= kMaxCorners);
    REDOUBT_ASSERT(std::ranges::all_of(points, [](Point point) { return kPlane.contains(point); }));
    REDOUBT_ASSERT(Length{} <= radius && radius <= kLimit);

    // Gift wrapping: each next corner has every point on its inner side, and is the farthest in its line.
    Shape shape;
    shape.radius_ = radius;
    const Point first = *std::ranges::min_element(points, comes_before);
    Box& bounds = shape.core_bounds_ = {first, first};
    Point corner = first;
    do {
        Point edge{};
        for (const Point point : points) {
            const Point other = point - corner;
            const std::int64_t turn = cross(edge, other);
            if (turn < 0 || (turn == 0 && squared_length(other) > squared_length(edge))) edge = other;
        }
        shape.corners_[shape.count_++] = corner;
        shape.is_upright_ = shape.is_upright_ && (edge.x == Length{} || edge.y == Length{});
        bounds.min.y = std::min(bounds.min.y, corner.y);
        bounds.max = {std::max(bounds.max.x, corner.x), std::max(bounds.max.y, corner.y)};
        corner = corner + edge;
    } while (corner != first);
    return shape;
}

Shape Shape::moved(Point offset) const {
    REDOUBT_ASSERT((Box{kPlane.min - core_bounds_.min, kPlane.max - core_bounds_.max}.contains(offset)));
    Shape shape = *this;
    shape.core_bounds_ = {core_bounds_.min + offset, core_bounds_.max + offset};
    for (std::size_t i = 0; i < count_; ++i) shape.corners_[i] = corners_[i] + offset;
    return shape;
}

bool are_within(Outline a, Outline b, Length reach, std::int64_t bounds_gap) {
    const Separation by_a = separation(a, b, reach);
    if (by_a == Separation::beyond_reach) return false;
    const Separation by_b = separation(b, a, reach);
    if (by_b == Separation::beyond_reach) return false;

    // Points and segments in one line have no edge that separates them, but their bounds do.
    if (by_a == Separation::none && by_b == Separation::none && bounds_gap == 0) return true;

    // Cores that are apart are nearest at a corner of one of them.
    return reaches_corner(a, b, reach) || reaches_corner(b, a, reach);
}

bool touches(const Shape& a, const Shape& b) {
    const Length reach = a.radius() + b.radius();
    const std::int64_t gap = squared_gap(a.core_bounds(), b.core_bounds());
    if (a.is_upright() && b.is_upright()) return gap <= square(reach);
    return gap <= square(reach) && are_within(a.corners(), b.corners(), reach, gap);
}

}  // namespace redoubt::convex
