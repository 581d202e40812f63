#pragma once

#include "sim/tools/context.hpp"
#include "sim/tools/gate/figures.hpp"
#include "sim/tools/trend/result.hpp"

namespace redoubt::measure {

struct TrendOptions {
    std::vector<std::string> files{};  ///< Those of one date stay in this order. A trend is passed over.
    Thresholds thresholds{};
    /// A threshold that was asked for must have something to compare.
    bool requires_comparison = false;
    bool requires_times = false;
};

/// Puts saved measurements in the order of their dates, and finds how each figure changed. It keeps only
/// the figures of each, which are a small part of it.
Result<TrendResult> follow_trend(const TrendOptions& options, ToolContext& context);

}  // namespace redoubt::measure
