#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/gfx/kernels.hpp"
#include "core/gfx/shape.hpp"
#include "core/gfx/sprite.hpp"

namespace redoubt {

/// One thing to draw.
struct Draw {
    struct Placed {
        const Sprite* sprite;
        Spot corner;  ///< Where its first pixel falls.

        bool operator==(const Placed&) const = default;
    };
    struct Figure {
        Shape shape;
        Colour colour;

        bool operator==(const Figure&) const = default;
    };

    Rect area;  ///< Already clipped, and never empty.
    std::variant<Colour, Placed, Figure> content;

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

    void fill(const Rect& area, Colour colour) { add({area, colour}); }

    /// Fills what is in `outer` but not in `inner`, which lies within it.
    void fill_between(const Rect& outer, const Rect& inner, Colour colour) {
        fill({outer.left, outer.top, outer.right, inner.top}, colour);
        fill({outer.left, inner.top, inner.left, inner.bottom}, colour);
        fill({inner.right, inner.top, outer.right, inner.bottom}, colour);
        fill({outer.left, inner.bottom, outer.right, outer.bottom}, colour);
    }

    void draw(const Shape& shape, Colour colour) { add({shape.bounds(), Draw::Figure{shape, colour}}); }

    /// The sprite must outlive the list's use.
    void put(const Sprite& sprite, Spot corner) {
        add({sprite.visible_bounds().moved(corner), Draw::Placed{&sprite, corner}});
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

/// Lays a draw over the pixels in `part`, which must lie within `target`.
void rasterise(const Draw& draw, Image& target, const Rect& part, const Kernels& kernels);

/// Lays the draws over the pixels of `target` that are within `part`.
void rasterise(std::span<const Draw> draws, Image& target, const Rect& part, const Kernels& kernels);

}  // namespace redoubt
