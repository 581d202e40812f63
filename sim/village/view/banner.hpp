#pragma once

#include "sim/village/view/scene.hpp"

namespace redoubt {

/// If the game is over, says how on a band across the half of the viewport that home is not in.
void draw_banner(const Stage& stage, const Scene& scene);

}  // namespace redoubt
