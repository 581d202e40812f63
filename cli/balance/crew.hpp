#pragma once

#include "sim/analysis/balance/for_each.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt::cli {

/// Runs jobs on up to `threads` threads, the caller's among them, and counts each in `progress` if that is
/// not null. What a job throws is thrown again to the caller.
balance::ForEach crew_of(int threads, Progress* progress = nullptr);

}  // namespace redoubt::cli
