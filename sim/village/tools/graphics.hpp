#pragma once

#include "sim/interface/graphics.hpp"

namespace redoubt {

/// Our game's renderer, overlays, skins and soundtrack.
const Graphics& village_graphics();

}  // namespace redoubt
