#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/gfx/image.hpp"

namespace redoubt {

/// An image that is ready to draw: it knows which part of each row can be skipped or simply copied.
class Sprite {
public:
    /// The part of a row between its clear ends.
    struct Run {
        int begin = 0;
        int end = 0;
        bool opaque = false;
    };

    /// Neighbouring rows that either all have translucent pixels, or all have none.
    struct Band {
        int top = 0;
        int bottom = 0;
        bool translucent = false;
    };

    explicit Sprite(Image image);

    const Image& image() const { return image_; }
    const Run& run(int y) const { return runs_[y]; }
    std::span<const Band> bands() const { return bands_; }

    /// The least rectangle outside which it is clear.
    const Rect& visible_bounds() const { return visible_bounds_; }

    /// Each row's opaque pixels as bits, from the left of `visible_bounds`. Empty if that is too wide.
    std::span<const std::uint64_t> opaque_bits() const { return opaque_bits_; }

private:
    Image image_;
    std::vector<Run> runs_;
    std::vector<Band> bands_;
    Rect visible_bounds_;
    std::vector<std::uint64_t> opaque_bits_;
};

/// How an image becomes a sprite: it is tinted, then scaled, then turned.
struct SpriteStyle {
    static constexpr Spot kUnturned{1, 0};

    Size size{};
    Colour wash{};
    Spot heading = kUnturned;

    bool operator==(const SpriteStyle&) const = default;
};

/// A camera that keeps zooming needs new sprites without end. Past this a renderer makes them afresh.
inline constexpr std::int64_t kSpriteBudgetBytes = std::int64_t{128} << 20;

/// Makes each sprite once. Images are known by their address, so they must outlive the cache unchanged.
class SpriteCache {
public:
    /// The sprite lasts until the next `trim`.
    const Sprite& get(const Image& image, const SpriteStyle& style);

    /// Forgets every sprite if together they hold more than `max_bytes` of pixels. Returns whether it did.
    bool trim(std::size_t max_bytes);

    std::size_t bytes() const { return bytes_; }

private:
    struct Key {
        const Image* image;
        SpriteStyle style;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const noexcept;
    };

    std::unordered_map<Key, Sprite, KeyHash> sprites_;
    std::size_t bytes_ = 0;
};

}  // namespace redoubt
