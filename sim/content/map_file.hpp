#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/io/source.hpp"
#include "sim/content/problems.hpp"
#include "sim/rules/map.hpp"
#include "sim/rules/routes.hpp"

namespace redoubt {

/// The parts of a Game that map.csv gives.
struct MapFile {
    Map map{};
    Routes routes{};
    std::vector<std::int32_t> spawn_numbers{};  ///< Sorted, and with those whose routes are broken.
};

/// Reads a map and traces its routes. Nothing unless every cell could be read, whatever the routes.
std::optional<MapFile> read_map(const Source& source, Problems& problems);

}  // namespace redoubt
