#pragma once

#include <unordered_map>

#include "core/media/libav/libav.hpp"

// Turns images into the pixels that an encoder takes: limited-range BT.709 in yuv420p, 0RGB32 or PAL8.
namespace redoubt::libav {

/// 0xRRGGBB.
inline std::uint32_t hex_of(Colour c) { return static_cast<std::uint32_t>(c.r << 16 | c.g << 8 | c.b); }

/// A GIF's colours. There is no dither: it would crawl, and spoil what frames share.
class Palette {
public:
    /// Notes how many pixels have each colour, in bounded memory.
    void count(const Image& image);
    bool has_counts() const { return !counts_.empty(); }

    /// Chooses at most 256 colours to stand for those counted: the very same ones, if there are no more.
    void choose();
    std::span<const Colour> colours() const { return colours_; }

    /// Of the nearest of those.
    std::uint8_t index_of(Colour colour) {
        const std::uint32_t hex = hex_of(colour);
        Cached& cached = cache_[(hex * 0x9e3779b1U) >> (32 - kCacheBits)];
        if (cached.hex != hex) cached = {hex, search(colour)};
        return cached.index;
    }

private:
    static constexpr int kCacheBits = 15;

    struct Cached {
        std::uint32_t hex = ~0U;
        std::uint8_t index = 0;
    };

    std::uint8_t search(Colour colour) const;

    std::unordered_map<std::uint32_t, std::int64_t> counts_;
    std::vector<Colour> colours_;
    std::vector<Cached> cache_;
};

/// Converts one part of an image, since little of a game's picture changes from frame to frame. Where `frame`
/// is larger, the edge is repeated. Only PAL8 uses the palette.
void convert_pixels(const Image& image, const Rect& part, Palette& palette, AVFrame& frame);

}  // namespace redoubt::libav
