#pragma once

#include <algorithm>
#include <cstdint>

#include "core/math/quantity.hpp"

namespace redoubt {

/// A fixed-point length, in 1/65536 tile.
using Length = Quantity<struct LengthTag>;

inline constexpr int kTileBits = 16;
inline constexpr Length kTile{std::int64_t{1} << kTileBits};
inline constexpr Length kHalfTile = kTile / 2;

/// The number of whole tiles in a length, rounded down.
constexpr int floor_tiles(Length length) { return static_cast<int>(length.raw >> kTileBits); }

/// A position or a displacement: x to the right, y down.
struct Point {
    Length x, y;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Point tile_centre(int x, int y) { return {kTile * x + kHalfTile, kTile * y + kHalfTile}; }

constexpr std::int64_t square(Length length) { return length.raw * length.raw; }
constexpr std::int64_t squared_length(Point vector) { return square(vector.x) + square(vector.y); }

/// An axis-aligned box that includes its edges.
struct Box {
    Point min, max;

    static constexpr Box around(Point centre, Length half_side) {
        return Box{centre, centre}.grown(half_side);
    }
    static constexpr Box spanning(Point a, Point b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }

    constexpr Box grown(Length margin) const {
        return {min - Point{margin, margin}, max + Point{margin, margin}};
    }
    constexpr bool contains(Point p) const {
        return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y;
    }
    /// The point of the box that is nearest to `p`.
    constexpr Point clamp(Point p) const {
        return {std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y)};
    }
};

/// A disc that includes its edge.
struct Circle {
    Point centre;
    Length radius;

    constexpr bool contains(Point p) const { return squared_length(p - centre) <= square(radius); }
    constexpr Box bounds() const { return Box::around(centre, radius); }
};

}  // namespace redoubt
