#pragma once

#include "core/io/json_cursor.hpp"
#include "core/io/json_writer.hpp"
#include "sim/village/rules/game.hpp"

// A game as a replay embeds it: in the integers of the rules, and with one spelling. It takes the names
// and ranges from the table of keys, but none of the rounding by which game files are read.
namespace redoubt {

void write_resolved_game(json::Writer& out, const Game& game);

/// The result is playable only if the cursor has no error afterwards.
Game read_resolved_game(json::Cursor in);

}  // namespace redoubt
