#pragma once

#include <span>

#include "sim/tools/batch/batch.hpp"

namespace redoubt {

/// Adds `last_commands` to each failure that has a tick, and a `picture` to `max_pictures` of them,
/// the example of each cause first. Workers do it, since these are the replays that crash and hang.
Result<> add_evidence(std::span<BatchRow> rows, const Corpus& corpus, const BatchOptions& options, Pool& pool,
                      ToolContext& context);

}  // namespace redoubt
