#pragma once

#include <memory>
#include <string>

#include "cli/invocation.hpp"
#include "sim/interface/game_name.hpp"
#include "sim/legacy/format/header.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/content/unread.hpp"

namespace redoubt::cli {

using SharedGame = std::shared_ptr<const Game>;

/// A game that may be played, and what it is played without.
struct AcceptedGame {
    SharedGame game;
    IgnoredKeys ignored;
};

/// The warnings that --allow names, each alone or between commas. Any other word is a usage error.
Result<AllowedCodes> allowed_codes(const Arguments& arguments);

/// Whether those codes hide a problem.
bool is_allowed(const Diagnostic& problem, const AllowedCodes& allowed);

/// Logs what is wrong with a game that was loaded, and notes its files as inputs. It is an error if a key
/// that would change the play was not read, unless --allow or the config accepts that.
Result<AcceptedGame> accept_game(Invocation& call, LoadedGame loaded);

/// Loads GAME with the overrides, and does the same.
Result<AcceptedGame> open_game(Invocation& call, const std::string& game);

/// What --map, --level, --config and --set ask for.
Overrides overrides_of(const Arguments& arguments);

/// Whether the command line replaces any part of a game.
bool has_overrides(const Arguments& arguments);

/// A replay's or a saved game's own game, with the overrides.
Result<AcceptedGame> override_game(Invocation& call, const Header& recorded);

/// The overrides as they stand on the command line.
std::vector<std::string> override_words(const Arguments& arguments);

/// Has the result name the overrides, and the keys that this play's game is without.
void note_game(Invocation& call, const Header& header);

/// Notes the files of the overrides as inputs, for a process that leaves it to others to apply them. An error
/// if --game does not load, or if one of the files has keys that keep a game from being played.
Result<> note_override_files(Invocation& call);

}  // namespace redoubt::cli
