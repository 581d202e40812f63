#pragma once

#include "core/io/json_cursor.hpp"
#include "core/io/json_writer.hpp"
#include "sim/village/rules/map.hpp"

// A map as a replay embeds it: a `legend` of the different cells, each [terrain, decoration, direction,
// flag], and `rows` of indices into it.
namespace redoubt {

void write_resolved_map(json::Writer& out, const Map& map);
Map read_resolved_map(json::Cursor in);

}  // namespace redoubt
