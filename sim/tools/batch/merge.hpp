#pragma once

#include "sim/tools/batch/result.hpp"
#include "sim/tools/stored_result.hpp"

namespace redoubt {

/// The result of a batch or of one shard, as it was read from a file.
struct SavedBatch {
    std::string file;
    ResultHeader header;
    BatchResult result;
};

/// Whether it is the result of a batch, as it ran or as `report` merged it.
bool is_batch(const StoredResult& stored);

/// Nothing in it is trusted: it is an error if it is of another kind, or contradicts itself.
Result<SavedBatch> read_saved_batch(const StoredResult& stored);

/// Whether shards may be missing or interrupted.
enum class MissingShards : bool { refuse, allow };

/// The batch that the results of its shards, in any order, add up to. There must be at least one, and an
/// unsharded result is its own only shard. An error names the file that does not fit.
Result<BatchResult> merge_shards(std::vector<SavedBatch> shards, MissingShards missing);

}  // namespace redoubt
