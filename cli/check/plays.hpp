#pragma once

#include <string>
#include <vector>

#include "core/io/diagnostic.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt::cli {

/// The lines of a script that do not parse, and the commands that the game can never accept. With no game,
/// any name passes for a kind.
std::vector<Diagnostic> check_script(const std::string& path, const Game* game);

/// What reading a replay or a saved game shows, without playing it.
std::vector<Diagnostic> check_replay(const std::string& path);

}  // namespace redoubt::cli
