#pragma once

#include "cli/arguments.hpp"

// The options that say how much goes to standard error.
namespace redoubt::cli {

inline constexpr Option kVerbose{"-v,--verbose", "", "Log more; twice for every command of a play"};
inline constexpr Option kQuiet{"-q,--quiet", "", "Log only errors, and show no progress"};
inline constexpr Option kLogFilter{"--log", "FILTER", "Set levels, such as debug or play=debug,content=off",
                                   Option::Count::any};
inline constexpr Option kLogFile{"--log-file", "FILE", "Also add the log to the end of a file"};

}  // namespace redoubt::cli
