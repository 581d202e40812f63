#pragma once

#include <span>
#include <string_view>

#include "sim/interface/graphics.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

/// From back to front. Each draws in the DebugDraw category of its place here.
std::span<const std::string_view> overlay_names();

/// Turns on the categories of these overlays alone, and replaces their shapes. `state` is that of the moment.
void draw_overlays(DebugDraw& debug, OverlaySet overlays, const PaintedMoment& moment, const State& state,
                   const Camera& camera);

}  // namespace redoubt
