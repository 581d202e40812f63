#pragma once

#include <memory>
#include <string>

#include "cli/invocation.hpp"
#include "sim/content/game_name.hpp"
#include "sim/content/load.hpp"

namespace redoubt::cli {

using SharedGame = std::shared_ptr<const Game>;

/// Logs what is wrong with a game that was loaded, and notes its files as inputs.
Result<SharedGame> accept_game(Invocation& call, LoadedGame loaded);

/// Loads GAME with the overrides, and does the same.
Result<SharedGame> open_game(Invocation& call, const std::string& game);

/// What --map, --level, --config and --set ask for.
Overrides overrides_of(const Arguments& arguments);

/// Whether the command line replaces any part of a game.
bool has_overrides(const Arguments& arguments);

/// A replay's or a saved game's own game, with the overrides.
Result<SharedGame> override_game(Invocation& call, const Game& game);

/// Notes the files of the overrides as inputs, for a process that leaves it to others to apply them. An error
/// if --game does not load.
Result<> note_override_files(Invocation& call);

}  // namespace redoubt::cli
