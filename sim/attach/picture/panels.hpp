#pragma once

#include "sim/attach/picture/scene.hpp"

// The text around and over the field. Each function keeps to the part of the picture that its brush has.
namespace redoubt::attach::picture {

/// The tick, the time, the outcome and as many of the state's plain values as fit.
void draw_status(const Brush& brush, int dot, const Simulation& simulation, TickRate rate,
                 const GameState& state);

/// Each list and kind with its marker and count. `field` is missing if the game names none.
void draw_legend(const Brush& brush, int dot, const Scene& scene, const std::optional<Area>& field);

/// The overlays that are a panel in a corner.
void draw_stats_panel(const Brush& brush, int dot, const Simulation& simulation, TickRate rate,
                      const GameState& state);
void draw_input_panel(const Brush& brush, int dot, std::span<const GivenCommand> recent);
void draw_events_panel(const Brush& brush, int dot, std::span<const GameEvent> events);
void draw_failure_panel(const Brush& brush, int dot, std::string_view failure);

}  // namespace redoubt::attach::picture
