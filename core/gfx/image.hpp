#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/debug/assert.hpp"
#include "core/gfx/colour.hpp"
#include "core/gfx/rect.hpp"

namespace redoubt {

/// A picture: rows of pixels from the top down, with no gaps between them.
class Image {
public:
    Image() = default;
    explicit Image(Size size, Colour fill = {}) : size_(size) {
        REDOUBT_ASSERT(size.width >= 0 && size.height >= 0);
        pixels_.assign(static_cast<std::size_t>(size.area()), fill);
    }

    Size size() const { return size_; }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    Rect bounds() const { return Rect::at({}, size_); }

    Colour& at(int x, int y) { return pixels_[index(x, y)]; }
    const Colour& at(int x, int y) const { return pixels_[index(x, y)]; }
    std::span<Colour> pixels() { return pixels_; }
    std::span<const Colour> pixels() const { return pixels_; }

    bool operator==(const Image&) const = default;

private:
    std::size_t index(int x, int y) const {
        REDOUBT_DEBUG_ASSERT(bounds().contains({x, y}));
        return static_cast<std::size_t>(y) * size_.width + x;
    }

    Size size_;
    std::vector<Colour> pixels_;
};

}  // namespace redoubt
