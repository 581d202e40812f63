#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/gfx/debug_draw.hpp"
#include "sim/replay/play.hpp"

namespace redoubt {

/// Some overlays, with a bit for each in the order of `overlay_names`.
using OverlaySet = std::uint32_t;

/// From back to front. Each draws in the DebugDraw category of its place here.
std::span<const std::string_view> overlay_names();

/// Reads a list such as "ranges,ids". "all" stands for those that follow from what a saved game holds, which
/// is all but "failure".
Result<OverlaySet> parse_overlays(std::string_view list);

/// Turns on the categories of these overlays, and turns off those of the others.
void show_overlays(DebugDraw& debug, OverlaySet overlays);

/// The moment that overlays explain.
struct OverlaySubject {
    const Play& play;
    const State& state;
    std::string failure{};  ///< In words, if the play has failed by now.
};

/// Replaces the shapes of each overlay that is on, so that they do not depend on what was drawn before.
void draw_overlays(DebugDraw& debug, const OverlaySubject& subject, const Camera& camera);

}  // namespace redoubt
