#pragma once

#include <string>

#include "sim/interface/rules.hpp"
#include "sim/replay/format/header.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"

namespace redoubt {

/// A game that may be played, and the keys that it is played without.
struct OpenedGame {
    SharedDefinition game;
    IgnoredKeys ignored;
};

/// Whether those codes hide a problem.
bool is_allowed(const Diagnostic& problem, const AllowedCodes& allowed);

/// Logs what is wrong with a game that was loaded, and notes its files as inputs. It is an error if a key
/// that would change the play was not read, unless that is allowed.
Result<OpenedGame> accept_game(GameLoad load, const GameOptions& options, ToolContext& context);

/// Loads the game that a user names, with the overrides of its parts, and accepts it.
Result<OpenedGame> open_game(const std::string& game, const GameOptions& options, ToolContext& context);

/// The game of a replay or a saved game, with the overrides.
Result<OpenedGame> override_game(const OpenedGame& recorded, const GameOptions& options,
                                 ToolContext& context);

/// Gives a header that embeds no game the one that the options describe, as the game that it was recorded on.
Result<> supply_game(ReplayHeader& header, const GameOptions& options, ToolContext& context);

/// Notes the files of the overrides as inputs, for a process that leaves it to others to apply them. An error
/// if --game does not load, or if one of the files has keys that keep a game from being played.
Result<> note_override_files(const GameOptions& options, ToolContext& context);

}  // namespace redoubt
