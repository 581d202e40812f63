#pragma once

#include <span>
#include <string_view>

#include "sim/village/content/map_file.hpp"
#include "sim/village/rules/game.hpp"

// Warnings about a level that plays, but hardly as its designer meant. None is given where it could be no
// more than the effect of an error.
namespace redoubt {

/// Reports and marks each connected stretch of road that no route uses.
void find_unused_road(MapFile& file, Problems& problems);

/// Reports and marks the spawn points that no wave uses. `level` names the waves' file.
void find_unused_spawn_points(MapFile& file, std::span<const Wave> waves, std::string_view level,
                              Problems& problems);

/// Adds to `advice` a start that affords no tower, unless `known` has an error at the coins or a cost.
void find_unaffordable_start(const Source& source, const Game& game, std::span<const Diagnostic> known,
                             std::vector<Diagnostic>& advice);

}  // namespace redoubt
