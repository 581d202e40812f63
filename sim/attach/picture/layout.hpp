#pragma once

#include <algorithm>
#include <optional>

#include "sim/attach/picture/brush.hpp"
#include "sim/interface/view.hpp"

namespace redoubt::attach::picture {

inline constexpr Colour kBackdrop = rgb(0x12151c);
inline constexpr Colour kPanel = rgb(0x1a1e28);
inline constexpr Colour kGround = rgb(0x222936);
inline constexpr Colour kInk = rgb(0xe8ecf4);
inline constexpr Colour kFaintInk = rgb(0x939db2);
inline constexpr Colour kGood = rgb(0x6fdc8c);
inline constexpr Colour kNotice = rgb(0xffd166);
inline constexpr Colour kBad = rgb(0xff7a6b);

/// A rectangle in the units of a game.
struct Area {
    Vec corner{};
    Vec size{};

    Vec centre() const { return corner + size * 0.5; }
    Vec end() const { return corner + size; }
    bool contains(Vec p) const {
        return corner.x <= p.x && p.x <= end().x && corner.y <= p.y && p.y <= end().y;
    }
};

/// A Point of an attached game has one of its units where ours has a tile.
Vec units_of(Point point);
Point point_of(Vec units);

/// Maps the units of a game to pixels. Unlike a Camera, it suits a field of any size and any finite place.
struct Projection {
    Vec middle;  ///< The pixel at which `centre` falls.
    Vec centre;
    double scale;  ///< Pixels for each unit.

    double pixels(double length) const { return std::clamp(length * scale, -kFarthest, kFarthest); }
    Vec pixels(Vec size) const { return {pixels(size.x), pixels(size.y)}; }
    Vec to_picture(Vec at) const { return middle + pixels(at - centre); }
    Vec to_field(Spot spot) const { return centre + (vec_of(spot) - middle) * (1 / scale); }

    /// Areas that touch have pixels that touch.
    Rect to_picture(const Area& area) const;

    static constexpr double kFarthest = 4e6;
};

/// The parts of a picture. They depend on its size alone, so nothing moves in a video.
struct Layout {
    /// A picture that is `framed` has a status bar, a legend and a margin for coordinates, if they fit.
    Layout(Size size, bool is_framed, bool has_status_bar = true);

    /// At zoom 1 the whole field just fits.
    Projection project(const Area& field, const View& view) const;

    int dot;  ///< The pixels to a dot of the font.
    Rect status{};
    Rect legend{};
    Rect viewport;
    Rect room;  ///< What the field may fill of the viewport.
};

/// A size of that width, or less for a tall field, which wastes little room on a field of that shape.
Size picture_size(int width, std::optional<Vec> field, bool is_framed);

/// The least of ..., 0.5, 1, 2, 5, 10, 20, ... that is no less than `number`, which is above zero.
double round_number_from(double number);

}  // namespace redoubt::attach::picture
