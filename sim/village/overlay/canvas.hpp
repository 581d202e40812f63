#pragma once

#include <string>

#include "core/collision/bit_grid.hpp"
#include "sim/village/overlay/overlays.hpp"
#include "sim/village/rules/world.hpp"
#include "sim/village/view/view.hpp"

namespace redoubt {

inline constexpr Colour kOverlayGrey = rgb(0xc4bdb6);
inline constexpr Colour kOverlayRed = rgb(0xff3b47);
inline constexpr Colour kOverlayOrange = rgb(0xff9a2e);
inline constexpr Colour kOverlayYellow = rgb(0xffe94a);
inline constexpr Colour kOverlayGreen = rgb(0x8dff9a);
inline constexpr Colour kOverlayCyan = rgb(0x4df0ff);
inline constexpr Colour kOverlayViolet = rgb(0xe9a6ff);
inline constexpr Colour kOverlayShadow = rgb(0x14101a).faded(150);

/// So that no label covers another, a bit for each square of this side says whether it holds text.
inline constexpr int kTextCellPixels = 4;

/// What becomes of a label if other text is in its place. One that is moved gets a line to that place,
/// and is still left out if all around is taken.
enum class IfCrowded : bool { leave_out, move_aside };

struct PanelLine {
    std::string text;
    Colour colour = kWhite;
};
enum class PanelCorner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };

/// What an overlay looks at and draws on.
struct OverlayCanvas {
    DebugDraw& debug;
    DebugDraw::Category category;
    const PaintedMoment& moment;
    const World& world;
    const State& state;
    const Camera& camera;
    BitGrid& text_cells;
    bool& is_partial;  ///< Set by an overlay that has left some things out.

    const Game& game() const { return *world.game; }
    int tile_pixels() const { return camera.pixels(kTile); }

    bool sees(Point at, Length reach) const { return camera.visible().grown(reach).contains(at); }

    /// Whether tiles are large enough to show small marks and labels on.
    bool shows_detail() const { return tile_pixels() >= 16; }

    /// The width of lines and of the dots of labels, which grow with the tiles.
    int stroke() const { return std::min(1 + (tile_pixels() + 64) / 96, 4); }
    int dot() const { return tile_pixels() < 60 ? 1 : std::max(2, stroke() - 1); }
    DebugDraw::Pen pen(Colour colour) const { return debug.pen(category).in(colour).wide(stroke()); }

    /// An arrow over a dark one, which stands out on any ground.
    void bold_arrow(Point from, Point to, Colour colour, int width) const;

    /// Returns false if the place is in view but the label is left out.
    bool label(Point at, std::string text, Colour colour, IfCrowded crowded) const;

    /// The size of the dots of a panel.
    int panel_dot() const;

    /// Writes lines on a plate in a corner of the view.
    void panel(PanelCorner corner, std::span<const PanelLine> lines) const;
};

// The overlays of the map.
void draw_grid(const OverlayCanvas& canvas);
void draw_flow(const OverlayCanvas& canvas);
void draw_routes(const OverlayCanvas& canvas);

// Those of the entities.
void draw_ranges(const OverlayCanvas& canvas);
void draw_hitboxes(const OverlayCanvas& canvas);
void draw_targets(const OverlayCanvas& canvas);
void draw_ids(const OverlayCanvas& canvas);

// Those of the play.
void draw_input(const OverlayCanvas& canvas);
void draw_stats(const OverlayCanvas& canvas);
void draw_failure(const OverlayCanvas& canvas);

}  // namespace redoubt
