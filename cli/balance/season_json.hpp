#pragma once

#include "core/io/json_writer.hpp"
#include "sim/analysis/balance/season.hpp"

namespace redoubt::cli {

/// Writes the members of one of a result's `bots`.
void write_season(json::Writer& out, const balance::Season& season);

/// Writes an array with an `[x, y, amount]` for each cell that has any.
void write_heat(json::Writer& out, const balance::Heat& heat);

}  // namespace redoubt::cli
