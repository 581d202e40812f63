#pragma once

#include <string>
#include <vector>

#include "sim/village/check/check.hpp"
#include "sim/village/content/folder.hpp"

namespace redoubt {

struct LevelTarget {
    std::string path;  ///< What the result calls it: its folder or name, or the file that sets it apart.
    std::string game;
    Overrides overrides;
};

/// All that `check` is to read, each thing once.
struct CheckTargets {
    std::vector<LevelTarget> levels{};
    std::vector<std::string> scripts{};
    std::vector<std::string> replays{};  ///< And saved games.
    std::vector<std::string> skins{};    ///< Named folders that have a skin's files and no level.
    std::vector<Diagnostic> errors{};    ///< Of folders that could not be searched.
};

/// Finds what the paths stand for. It is an error if one does not exist, or if together they hold nothing.
Result<CheckTargets> find_targets(const CheckOptions& options);

/// The nearest folder around a file that has both a map and a level file.
std::optional<std::string> find_game_around(const std::string& file);

/// The one spelling of a path.
std::string identity_of(const std::string& path);

}  // namespace redoubt
