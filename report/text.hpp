#pragma once

#include <cstdint>
#include <string>

#include "core/io/result.hpp"

namespace redoubt::report {

/// A result, given as its JSON, for people to read in a terminal.
Result<std::string> to_text(std::string result);

/// "tick 4200 (1:10)".
std::string describe_tick(std::int64_t tick);

}  // namespace redoubt::report
