#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "core/gfx/camera.hpp"
#include "core/gfx/draw_list.hpp"
#include "sim/village/view/skin.hpp"

namespace redoubt {

/// Below this scale a sprite cannot be made out, and coloured marks are drawn instead.
inline constexpr Scale kSmallestSpriteScale = kPixelPerTile * 8;

/// What the parts of a picture are drawn with.
struct Stage {
    DrawList& list;
    SpriteCache& sprites;
    const Skin& skin;
    Camera camera;

    bool shows_sprites() const { return camera.scale() >= kSmallestSpriteScale; }

    /// Draws a frame of a sheet with its anchor on `at`.
    void put(const Sheet& sheet, const Image& frame, Point at, Colour wash = {}) const;

    /// Draws a frame with its middle on `at` and its right side towards `heading`.
    void put_turned(const Sheet& sheet, const Image& frame, Point at, Point heading) const;

    /// Draws an image so that it fills `area`.
    void stretch(const Image& image, const Rect& area) const;

    /// Those of `things` that may be in view, from back to front. Where several that `describe` calls alike
    /// stand within one pixel of our art, only the last is kept, so a pile costs no more than its top.
    /// `describe` gives a thing's Point and a number for its look.
    template <class Thing>
    std::vector<const Thing*> in_view(std::span<const Thing> things, const auto& describe) const {
        struct Entry {
            std::tuple<int, int, int> place;
            const Thing* thing;
        };
        const Box reach = camera.visible().grown(kTile * 2);
        std::vector<Entry> entries;
        for (const Thing& thing : things) {
            const auto [at, look] = describe(thing);
            if (!reach.contains(at)) continue;
            entries.push_back(
                {{floor_tiles(at.y * kArtPixels), floor_tiles(at.x * kArtPixels), static_cast<int>(look)},
                 &thing});
        }
        std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
            return std::tie(a.place, b.thing) < std::tie(b.place, a.thing);
        });
        entries.erase(std::ranges::unique(entries, {}, &Entry::place).begin(), entries.end());
        std::vector<const Thing*> kept(entries.size());
        std::ranges::transform(entries, kept.begin(), &Entry::thing);
        return kept;
    }
};

}  // namespace redoubt
