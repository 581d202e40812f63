#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/io/source.hpp"
#include "sim/village/content/grid.hpp"
#include "sim/village/content/problems.hpp"
#include "sim/village/rules/map.hpp"
#include "sim/village/rules/routes.hpp"

namespace redoubt {

/// A place in the map's text.
struct MapPlace {
    const Source* source;
    std::string_view text;

    Position position() const { return source->position(text); }
};

/// For each code of a problem in a map, all the tiles that have it.
using MapMarks = std::map<std::string_view, std::vector<TileIndex>>;

/// The parts of a Game that map.csv gives. Cells that are missing or cannot be read are plain tiles.
struct MapFile {
    const Source* source;
    Map map{};
    Routes routes{};
    std::vector<std::int32_t> spawn_numbers{};  ///< Sorted, and with those whose routes are broken.
    std::vector<TileIndex> spawn_tiles{};       ///< Likewise.
    std::vector<TileIndex> unread{};            ///< Sorted.
    bool has_even_rows = true;
    std::vector<Row> rows{};  ///< Views into the source.
    MapMarks marks{};

    bool is_whole() const { return has_even_rows && unread.empty(); }

    /// Where the cell of a tile stands. Its row must reach that far.
    MapPlace place(TileIndex tile) const { return {source, rows[map.y_of(tile)][map.x_of(tile)]}; }
};

/// Reads a map and traces its routes, as far as they go. Nothing if the file is not even a grid.
std::optional<MapFile> read_map(const Source& source, Problems& problems);

}  // namespace redoubt
