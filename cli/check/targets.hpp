#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "sim/village/content/load.hpp"

namespace redoubt::cli {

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
Result<CheckTargets> find_targets(std::span<const std::string> paths, const Arguments& arguments);

/// The one spelling of a path.
std::string identity_of(const std::string& path);

}  // namespace redoubt::cli
