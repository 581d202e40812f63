#pragma once

#include <span>
#include <string_view>

#include "sim/village/content/config_file.hpp"
#include "sim/village/content/map_file.hpp"

// Warnings about a level that plays, but hardly as its designer meant. None is given where it could be no
// more than the effect of an error.
namespace redoubt {

/// Reports and marks each connected stretch of road that no route uses.
void find_unused_road(const Source& source, MapFile& file, Problems& problems);

/// Reports and marks the spawn points that no wave uses. `level` names the waves' file.
void find_unused_spawn_points(const Source& source, MapFile& file, std::span<const Wave> waves,
                              std::string_view level, Problems& problems);

/// Reports a start with too few coins for any tower, unless `known` has an error at one of those numbers.
void find_unaffordable_start(const Source& source, const Config& config, std::span<const Diagnostic> known,
                             Problems& problems);

}  // namespace redoubt
