#pragma once

#include <optional>

#include "core/gfx/camera.hpp"
#include "sim/village/rules/map.hpp"

namespace redoubt {

/// The side of a tile at a zoom of 1.
inline constexpr int kTilePixels = 48;

/// A zoom outside these is taken as the nearer one.
inline constexpr Millionths kMinZoom = kOneWhole / 1000;
inline constexpr Millionths kMaxZoom = kOneWhole * 16;

/// What a picture shows.
struct View {
    Size size{1280, 720};              ///< Each side from 1 to kMaxPictureSide.
    std::optional<Point> centre{};     ///< By default the map's.
    std::optional<Millionths> zoom{};  ///< By default the largest that shows the whole map.

    bool operator==(const View&) const = default;
};

/// The whole map in a picture for a report, with tiles of a size that keeps the art crisp and its PNG small.
View compact_view(const Map& map);

/// The camera of a view, whose viewport is the picture below the status bar. Where there are sprites a tile
/// is a whole number of pixels, so that all tiles look alike.
Camera camera_for(const Map& map, const View& view);

}  // namespace redoubt
