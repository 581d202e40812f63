#pragma once

#include "sim/village/view/scene.hpp"

namespace redoubt {

/// The strip along the top of a picture that the status bar takes. A tiny picture has an empty one.
Rect status_bar_area(Size picture);

/// Draws as much of the globals as fits.
void draw_status_bar(const Stage& stage, const Scene& scene, const Rect& area);

}  // namespace redoubt
