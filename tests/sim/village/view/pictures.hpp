#pragma once

#include <algorithm>

#include "core/gfx/image.hpp"

namespace redoubt {

/// The smallest rectangle that holds every pixel in which two pictures differ.
inline Rect difference(const Image& a, const Image& b) {
    Rect area{a.width(), a.height(), 0, 0};
    const Colour* p = a.pixels().data();
    const Colour* q = b.pixels().data();
    for (int i = 0, count = a.width() * a.height(); i < count; ++i) {
        if (p[i].r == q[i].r && p[i].g == q[i].g && p[i].b == q[i].b) continue;
        const Spot at{i % a.width(), i / a.width()};
        area = {std::min(area.left, at.x), std::min(area.top, at.y), std::max(area.right, at.x + 1),
                at.y + 1};
    }
    return area;
}

inline bool lies_within(const Rect& part, const Rect& whole) {
    return !part.empty() && part.clipped(whole) == part;
}

}  // namespace redoubt
