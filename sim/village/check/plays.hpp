#pragma once

#include <string>
#include <vector>

#include "sim/interface/rules.hpp"

namespace redoubt {

/// The lines of a script that do not parse, and the commands that the game can never accept. With no game,
/// any name passes for a kind.
std::vector<Diagnostic> check_script(const std::string& path, const GameDefinition* game);

/// What reading a replay or a saved game shows, without playing it.
std::vector<Diagnostic> check_replay(const std::string& path, const Ruleset& rules);

}  // namespace redoubt
