#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/tools/context.hpp"
#include "sim/tools/info/result.hpp"

namespace redoubt {

struct InfoOptions {
    std::vector<std::string> files{};
    std::optional<std::string> extract{};  ///< The folder to write the one file's game and script into.
};

/// Describes recordings without playing them. Among several, one that cannot be read stops none of the
/// others.
Result<InfoResult> describe_files(const InfoOptions& options, ToolContext& context);

}  // namespace redoubt
