#pragma once

#include <string>
#include <vector>

#include "core/gfx/debug_draw.hpp"
#include "sim/village/overlay/overlays.hpp"

namespace redoubt {

inline constexpr Colour kOverlayWhite = rgb(0xffffff);
inline constexpr Colour kOverlayGrey = rgb(0xc4bdb6);
inline constexpr Colour kOverlayRed = rgb(0xff3b47);
inline constexpr Colour kOverlayOrange = rgb(0xff9a2e);
inline constexpr Colour kOverlayYellow = rgb(0xffe94a);
inline constexpr Colour kOverlayGreen = rgb(0x8dff9a);
inline constexpr Colour kOverlayCyan = rgb(0x4df0ff);
inline constexpr Colour kOverlayViolet = rgb(0xe9a6ff);
inline constexpr Colour kOverlayShadow = rgb(0x14101a).faded(150);

/// Remembers which parts of a picture hold text, so that no label covers another.
class TextRoom {
public:
    explicit TextRoom(const Rect& area);

    /// Takes a rectangle if it lies within the area and is free.
    bool claim(const Rect& wanted);
    void take(const Rect& wanted);

private:
    Rect cells_under(const Rect& wanted) const;

    Rect area_;
    int columns_;
    std::vector<bool> taken_;
};

/// What an overlay looks at and draws on.
struct Board {
    DebugDraw& debug;
    DebugDraw::Category category;
    const OverlaySubject& subject;
    const State& state;
    const Camera& camera;
    TextRoom& room;
    bool& is_partial;  ///< Set by an overlay that has left some things out.

    const Game& game() const { return *subject.world.game; }
    int tile_pixels() const { return camera.pixels(kTile); }

    /// The tiles of the map that are at least partly in view.
    Rect tiles_in_view() const;
    bool sees(Point at, Length reach) const { return camera.visible().grown(reach).contains(at); }

    /// Whether tiles are large enough to show small marks and labels on.
    bool shows_detail() const { return tile_pixels() >= 16; }

    /// The width of lines and of the dots of labels, which grow with the tiles.
    int stroke() const;
    int dot() const;
    DebugDraw::Pen pen(Colour colour) const { return debug.pen(category).in(colour).wide(stroke()); }

    /// An arrow over a dark one, which stands out on any ground.
    void bold_arrow(Point from, Point to, Colour colour, int width) const;

    /// What becomes of a label if other text is in its place. One that is moved gets a line to that place,
    /// and is still left out if all around is taken.
    enum class Crowded : bool { leave_out, move_aside };

    /// Returns false if the place is in view but the label is left out.
    bool label(Point at, std::string text, Colour colour, Crowded crowded) const;

    struct Line {
        std::string text;
        Colour colour = kOverlayWhite;
    };
    enum class Corner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };

    /// The size of the dots of a panel.
    int panel_dot() const;

    /// Writes lines on a plate in a corner of the view.
    void panel(Corner corner, std::span<const Line> lines) const;
};

// The overlays of the map.
void draw_grid(const Board& board);
void draw_flow(const Board& board);
void draw_routes(const Board& board);

// Those of the entities.
void draw_ranges(const Board& board);
void draw_hitboxes(const Board& board);
void draw_targets(const Board& board);
void draw_ids(const Board& board);

// Those of the play.
void draw_input(const Board& board);
void draw_stats(const Board& board);
void draw_failure(const Board& board);

}  // namespace redoubt
