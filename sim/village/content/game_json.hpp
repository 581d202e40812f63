#pragma once

#include "core/io/json_cursor.hpp"
#include "core/io/json_writer.hpp"
#include "sim/village/rules/game.hpp"

// A game as a replay embeds it: in the integers of the rules, with one spelling and no defaults. It shares no
// code with the reader of game files, so that no change there can alter a replay.
namespace redoubt {

void write_resolved_game(json::Writer& out, const Game& game);

/// The result is playable only if the cursor has no error afterwards.
Game read_resolved_game(json::Cursor in);

}  // namespace redoubt
