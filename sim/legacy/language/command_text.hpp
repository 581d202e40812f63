#pragma once

#include <string>

#include "sim/interface/words.hpp"
#include "sim/village/rules/command.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt::inline legacy {

/// Reads the rest of a line, such as "place archer 13 7", in any letter case.
Result<Command> parse_command(const Game& game, Words words);

/// Reads a time and then a command.
Result<TimedCommand> parse_timed_command(const Game& game, Words words);

/// The one spelling of a command, which replays hold and the input hash covers.
std::string to_string(const Game& game, const Command& command);
std::string to_string(const Game& game, const TimedCommand& timed);

}  // namespace redoubt::inline legacy
