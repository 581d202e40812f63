#pragma once

#include <span>
#include <string>

#include "cli/balance/study.hpp"

namespace redoubt::cli {

/// Writes the members of a result. `level_words` name the level, with its overrides, on a command line.
void write_study(json::Writer& out, const Study& study, const BalanceOptions& options,
                 std::span<const std::string> level_words);

}  // namespace redoubt::cli
