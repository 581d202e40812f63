#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/interface/rules.hpp"
#include "sim/tools/check/result.hpp"
#include "sim/tools/context.hpp"

namespace redoubt {

struct CheckOptions {
    std::vector<std::string> paths;     ///< Folders to search, built-in games, or files of any sort.
    std::optional<std::string> game{};  ///< The one that scripts, skins and single files belong to.
    Overrides overrides{};
    AllowedCodes allowed{};               ///< The warnings to hide.
    std::vector<std::string> pictures{};  ///< With several levels, map.png becomes map-NAME.png for each.
};

/// Lists every problem in levels, scripts, replays and skins, each once, without playing them.
Result<CheckResult> check(const CheckOptions& options, ToolContext& context);

/// The lines of a script that do not parse, and the commands that the game can never accept. With no game,
/// any name passes for a kind.
std::vector<Diagnostic> check_script(const std::string& path, const GameDefinition* game);

/// What reading a replay or a saved game shows, without playing it. If it embeds no game and the options
/// name none, any command passes.
std::vector<Diagnostic> check_replay(const std::string& path, const CheckOptions& options,
                                     ToolContext& context);

/// Whether it is a replay that embeds no game, so that --game can supply one.
bool lacks_game(const std::string& path, const Ruleset& rules);

}  // namespace redoubt
