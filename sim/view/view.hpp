#pragma once

#include <optional>

#include "core/gfx/rect.hpp"
#include "sim/rules/units.hpp"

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

}  // namespace redoubt
