#pragma once

#include <span>

#include "core/gfx/image.hpp"
#include "core/media/libav/libav.hpp"
#include "core/media/libav/palette.hpp"

namespace redoubt::libav {

/// Turns images into the pixels that an encoder takes: limited-range BT.709 in yuv420p, 0RGB32 or PAL8.
/// Little of a game's picture changes from frame to frame, so it converts only that.
class PixelConverter {
public:
    /// Must come before the first conversion to PAL8.
    void set_palette(Palette palette) { palette_ = std::move(palette); }

    /// Converts the `changes` of `image`. `frame` must still hold what the previous call left in it. Where it
    /// is larger, the edge is repeated.
    void convert(const Image& image, std::span<const Rect> changes, AVFrame& frame);

private:
    void convert_part(const Image& image, const Rect& part, AVFrame& frame);

    Palette palette_;
};

}  // namespace redoubt::libav
