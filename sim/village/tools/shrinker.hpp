#pragma once

#include "sim/interface/game_shrinker.hpp"

namespace redoubt {

/// Removes our game's waves and their entries, and shortens their countdowns and intervals.
const GameShrinker& village_shrinker();

}  // namespace redoubt
