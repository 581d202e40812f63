#pragma once

#include <cstdint>
#include <optional>

#include "core/gfx/rect.hpp"
#include "core/math/geometry.hpp"
#include "core/math/quantity.hpp"

namespace redoubt {

inline constexpr int kMaxPictureSide = 8192;

/// A zoom outside these is taken as the nearer one.
inline constexpr Millionths kMinZoom = kOneWhole / 1000;
inline constexpr Millionths kMaxZoom = kOneWhole * 16;

/// What a picture shows.
struct View {
    Size size{1280, 720};              ///< Each side from 1 to kMaxPictureSide.
    std::optional<Point> centre{};     ///< By default the map's.
    std::optional<Millionths> zoom{};  ///< By default the largest that shows the whole map.
    std::optional<Box> field{};  ///< For a game that does not know its size. By default that of the moment.
    bool has_status_bar = true;  ///< Without one, the field takes its room.
};

/// Some overlays, with a bit for each in the order of `Graphics::overlays`.
using OverlaySet = std::uint32_t;

/// How fast a play is shown: `game` seconds of it in `shown` seconds. Both are from 1 to a billion.
struct Pace {
    std::int64_t game = 1;
    std::int64_t shown = 1;
};

}  // namespace redoubt
