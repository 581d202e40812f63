#pragma once

#include <span>
#include <vector>

#include "core/io/json_cursor.hpp"
#include "core/io/json_writer.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/state.hpp"

// A state as a file holds it: every field by name, as its integer. A list is an object of columns, so that
// each name is written once, and an empty list has none. What the rules `village-1` lack is left out unless
// it is used.
namespace redoubt {

void write_snapshot(json::Writer& out, const State& state);

/// Checks the shape alone. Whether it is a possible state is for `find_flaw` to say.
State read_snapshot(json::Cursor in);

void write_events(json::Writer& out, std::span<const Event> events);
std::vector<Event> read_events(json::Cursor in);

}  // namespace redoubt
