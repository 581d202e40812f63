#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/interface/overrides.hpp"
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

}  // namespace redoubt
