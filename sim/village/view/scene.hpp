#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "core/gfx/camera.hpp"
#include "core/gfx/draw_list.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/state.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/skin.hpp"

namespace redoubt {

/// Below this scale a sprite cannot be made out, and coloured marks are drawn instead.
inline constexpr Scale kSmallestSpriteScale = kPixelPerTile * 8;

/// Besides the hero's fire, a picture has no more particles than this.
inline constexpr std::int64_t kParticleBudget = 10'000;

/// The moment that a picture shows, and what it is drawn with.
struct Scene {
    const Game& game;
    const State& state;
    std::span<const Event> events;  ///< Oldest first.
    DrawList& list;
    SpriteCache& sprites;
    const Skin& skin;
    Camera camera;

    Tick now() const { return state.globals.tick; }

    /// The events up to now that are less than `age` old.
    std::span<const Event> recent(Tick age) const {
        return {std::ranges::upper_bound(events, now() - age, {}, &Event::tick),
                std::ranges::upper_bound(events, now(), {}, &Event::tick)};
    }

    bool shows_sprites() const { return camera.scale() >= kSmallestSpriteScale; }

    /// How long so many pixels of a sheet are in the picture, if a tile of it is drawn `side` wide.
    int pixels(const Sheet& sheet, int count, Length side = kTile) const {
        return camera.pixels(side * count / sheet.pixels_per_tile);
    }
    Size size_of(const Sheet& sheet, const Image& frame, Length side = kTile) const {
        return {pixels(sheet, frame.width(), side), pixels(sheet, frame.height(), side)};
    }

    /// Draws a frame of a sheet with its anchor on `at`.
    void put(const Sheet& sheet, const Image& frame, Point at, Colour wash = {}, Length side = kTile) const {
        const Spot anchor{pixels(sheet, sheet.anchor.x, side), pixels(sheet, sheet.anchor.y, side)};
        list.put(sprites.get(frame, {size_of(sheet, frame, side), wash}), camera.to_picture(at) - anchor);
    }

    /// Draws an image so that it fills `area`.
    void stretch(const Image& image, const Rect& area) const {
        list.put(sprites.get(image, {area.size()}), area.corner());
    }

    /// Those of `things` that may be in view, from back to front. Where several that `describe` calls alike
    /// stand within one pixel of our art, only the last is kept, so a pile costs no more than its top.
    /// `describe` gives a thing's Point and a number for its look. `margin` is for things that are drawn more
    /// than two tiles from that point.
    template <class Thing>
    std::vector<const Thing*> in_view(const std::vector<Thing>& things, const auto& describe,
                                      Length margin = {}) const {
        struct Entry {
            std::tuple<int, int, int> place;
            const Thing* thing;
        };
        const Box reach = camera.visible().grown(kTile * 2 + margin);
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

/// A kind of tower's look, with its sheets found.
struct TowerSheets {
    TowerLook look;
    const Sheet* tower;
    const Sheet* bullet;
    Colour colour;  ///< Of its trails, beams and rings.
};

/// Draws all that stands or moves on the landscape, with the effects below among its layers.
void draw_entities(const Scene& scene);

/// The shots that pass behind towers, and those over everything: lobbed bullets, beams and rings.
void draw_low_shots(const Scene& scene, std::span<const TowerSheets> kinds);
void draw_high_shots(const Scene& scene, std::span<const TowerSheets> kinds);

/// Each draws what has just happened: as sheets that play once, as the hero's attacks, and as particles.
void draw_effects(const Scene& scene);
void draw_attacks(const Scene& scene);
void draw_particles(const Scene& scene);

/// Draws any banner of the game's end, and as much of the globals as fits into the status bar.
void draw_hud(const Scene& scene, const Rect& status_bar);

}  // namespace redoubt
