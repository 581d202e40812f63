#pragma once

#include <span>
#include <vector>

#include "core/gfx/kernels.hpp"
#include "core/gfx/sprite.hpp"

namespace redoubt {

/// One thing to draw: a sprite or, if there is none, a flat colour.
struct Draw {
    Rect area;  ///< Already clipped, and never empty.
    const Sprite* sprite = nullptr;
    Spot corner{};  ///< Where the sprite's first pixel falls.
    Colour colour{};

    bool operator==(const Draw&) const = default;
};

/// A picture as a list of draws, from back to front. Any part of it can be rasterised alone, and two lists
/// differ only within the areas of the draws that differ.
class DrawList {
public:
    /// Empties the list, keeping its memory.
    void clear() { draws_.clear(); }

    /// Confines the draws that follow. Until the first call nothing is drawn.
    void clip_to(const Rect& clip) { clip_ = clip; }

    void fill(const Rect& area, Colour colour) { add({area, nullptr, {}, colour}); }

    /// The sprite must outlive the list's use.
    void put(const Sprite& sprite, Spot corner) {
        add({sprite.image().bounds().moved(corner), &sprite, corner});
    }

    std::span<const Draw> draws() const { return draws_; }

private:
    void add(Draw draw) {
        draw.area = draw.area.clipped(clip_);
        if (!draw.area.empty()) draws_.push_back(draw);
    }

    Rect clip_;
    std::vector<Draw> draws_;
};

/// Lays the draws over the pixels of `target` that are within `part`.
void rasterise(std::span<const Draw> draws, Image& target, const Rect& part, const Kernels& kernels);

}  // namespace redoubt
