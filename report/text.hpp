#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/io/result.hpp"

namespace redoubt::report {

/// A result, given as its JSON, for people to read in a terminal.
Result<std::string> to_text(std::string result);

/// "1 wave" or "3 waves".
std::string counted(std::int64_t count, std::string_view noun);

/// "1:10", or "1:02:03" from an hour on.
std::string clock_time(std::int64_t ticks);

/// "tick 4200 (1:10)".
std::string describe_tick(std::int64_t tick);

}  // namespace redoubt::report
