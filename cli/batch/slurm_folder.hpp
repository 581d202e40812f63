#pragma once

#include <string>

#include "cli/batch/runner.hpp"
#include "report/result.hpp"

// The folder on the shared file system through which a batch hands work to its tasks and gets their results.
namespace redoubt::cli::slurm {

/// Makes a new one under `parent`, with the list of replays and the tasks' script. Returns its absolute path.
Result<std::string> make_folder(const std::string& parent, const Arguments& arguments, const Corpus& corpus,
                                const BatchSettings& settings, int shard_count);

std::string script_in(const std::string& folder);
std::string result_in(const std::string& folder, int shard);

/// A shard's whole result, or else why there is none.
Result<report::StoredResult> read_result(const std::string& folder, const Corpus& corpus,
                                         report::Shard shard);

}  // namespace redoubt::cli::slurm
