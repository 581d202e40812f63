#include "core/gfx/occlusion.hpp"

#include <algorithm>
#include <bit>

namespace redoubt {

void Occlusion::for_each_strip(const Rect& area, auto&& visit) const {
    constexpr Word kAll = ~Word{0};
    const int left = area.left - corner_.x;
    const int last = area.right - 1 - corner_.x;
    for (int strip = left / kWordBits; strip <= last / kWordBits; ++strip) {
        const int start = strip * kWordBits;
        visit(strip,
              (kAll << std::max(left - start, 0)) & (kAll >> std::max(start + kWordBits - 1 - last, 0)));
    }
}

Rect Occlusion::showing(const Rect& area) const {
    Rect found{area.right, area.bottom, area.left, area.top};
    for_each_strip(area, [&](int strip, Word columns) {
        const auto open_in = [&](int y) { return ~hidden_[strip][y - corner_.y] & columns; };
        Word open = 0;
        for (int y = area.top; y < area.bottom; ++y) open |= open_in(y);
        if (open == 0) return;
        int top = area.top;
        int bottom = area.bottom;
        while (open_in(top) == 0) ++top;
        while (open_in(bottom - 1) == 0) --bottom;
        const int start = corner_.x + strip * kWordBits;
        found = {std::min(found.left, start + std::countr_zero(open)), std::min(found.top, top),
                 start + kWordBits - std::countl_zero(open), std::max(found.bottom, bottom)};
    });
    return found;
}

void Occlusion::add(const Sprite& sprite, Spot corner, const Rect& area) {
    const std::span<const Word> opaque = sprite.opaque_bits();
    if (opaque.empty()) return;
    for_each_strip(area, [&](int strip, Word columns) {
        const int shift = corner.x + sprite.inked().left - (corner_.x + strip * kWordBits);
        for (int y = area.top; y < area.bottom; ++y) {
            const Word row = opaque[y - corner.y];
            hidden_[strip][y - corner_.y] |= (shift >= 0 ? row << shift : row >> -shift) & columns;
        }
    });
}

}  // namespace redoubt
