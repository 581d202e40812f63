#pragma once

#include "sim/tools/batch/corpus.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt {

/// How a batch is to be run on a Slurm cluster.
struct SlurmOptions {
    int shards = 1;
    std::string parent_folder = ".";  ///< On a file system that the nodes share.
    std::int64_t poll_ms = 30'000;    ///< The longest time between two looks at the queue.
    std::vector<std::string> sbatch_words{};
    std::vector<std::string> task_words{};  ///< The flags with which each task runs `redoubt batch`.
    bool sets_jobs = false;                 ///< Whether -j is among them.
};

/// Plays a corpus as a job array with one task for each shard, and merges their results. Lost shards are
/// submitted again. An interrupt cancels the job, and the rows of unfinished shards are missing.
Result<BatchResult> run_on_slurm(const Corpus& corpus, const SlurmOptions& options,
                                 const ProgressScreen& screen);

}  // namespace redoubt
