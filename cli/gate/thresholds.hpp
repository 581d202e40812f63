#pragma once

#include "cli/arguments.hpp"
#include "report/gate/rule.hpp"

namespace redoubt::cli {

inline constexpr Option kThreshold{"--threshold", "PERCENT",
                                   "How far a figure may rise (10 for times, 0 for counters and bytes)"};
inline constexpr Option kTimeThreshold{"--time-threshold", "PERCENT", "The same for times alone"};

/// Reads those two.
Result<report::Thresholds> parse_thresholds(const Arguments& arguments);

}  // namespace redoubt::cli
