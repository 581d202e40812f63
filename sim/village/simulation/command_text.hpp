#pragma once

#include "sim/interface/command.hpp"
#include "sim/interface/words.hpp"
#include "sim/village/rules/command.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {

/// Reads the rest of a line, such as "place archer 13 7", in any letter case.
Result<Command> parse_command(const Game& game, Words words);

/// A command as the tools hold it, with its one spelling, and back.
GameCommand to_game_command(const Game& game, const Command& command);
Command to_command(const GameCommand& command);

}  // namespace redoubt
