#pragma once

#include <span>

#include "report/batch/batch.hpp"
#include "report/result.hpp"

namespace redoubt::report {

/// The batch that the results of all its shards, in any order, add up to. An unsharded result is its own only
/// shard. Nothing in them is trusted, and an error names the file that does not fit.
Result<Batch> merge_shards(std::span<const StoredResult> results);

/// The same for shards of which some may be missing or interrupted.
Result<Batch> merge_some_shards(std::span<const StoredResult> results);

}  // namespace redoubt::report
