#pragma once

#include <algorithm>
#include <cstdint>

namespace redoubt {

/// A place in a picture, in pixels: x to the right, y down.
struct Spot {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Spot, Spot) = default;
    friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
};

struct Size {
    int width = 0;
    int height = 0;

    constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    friend constexpr bool operator==(Size, Size) = default;
};

/// The pixels from (left, top) up to but not including (right, bottom).
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr Rect at(Spot corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }
    static constexpr Rect around(Spot centre, Size size) {
        return at(centre - Spot{size.width / 2, size.height / 2}, size);
    }

    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr Size size() const { return {width(), height()}; }
    constexpr Spot corner() const { return {left, top}; }
    constexpr Spot centre() const { return {left + width() / 2, top + height() / 2}; }
    constexpr bool empty() const { return right <= left || bottom <= top; }
    constexpr bool contains(Spot p) const { return left <= p.x && p.x < right && top <= p.y && p.y < bottom; }

    constexpr Rect moved(Spot by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    constexpr Rect grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }

    /// The part that is also in `other`, which may be empty.
    constexpr Rect clipped(const Rect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// Calls `visit(x, y)` for each place in `area`, row by row.
void for_each_spot(const Rect& area, const auto& visit) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) visit(x, y);
    }
}

}  // namespace redoubt
