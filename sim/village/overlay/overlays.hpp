#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/gfx/debug_draw.hpp"
#include "core/io/result.hpp"
#include "sim/interface/command.hpp"
#include "sim/interface/view.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt {

/// From back to front. Each draws in the DebugDraw category of its place here.
std::span<const std::string_view> overlay_names();

/// Turns on the categories of these overlays, and turns off those of the others.
void show_overlays(DebugDraw& debug, OverlaySet overlays);

/// The moment that overlays explain.
struct OverlaySubject {
    const World& world;
    const State& state;
    std::span<const GivenCommand> recent_commands{};
    std::int64_t refused = 0;
    std::string failure{};  ///< In words, if the play has failed by now.
};

/// Replaces the shapes of each overlay that is on, so that they do not depend on what was drawn before.
void draw_overlays(DebugDraw& debug, const OverlaySubject& subject, const Camera& camera);

}  // namespace redoubt
