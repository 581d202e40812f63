#pragma once

#include "cli/batch/corpus.hpp"
#include "cli/batch/known_failures.hpp"
#include "cli/invocation.hpp"
#include "core/process/pool.hpp"

namespace redoubt::cli {

/// How a batch is to be run here.
struct BatchSettings {
    PoolLimits limits{};
    std::optional<report::Shard> shard{};
    report::Setup setup{};
    KnownFailures known{};
    std::optional<KnownFailures> to_save{};  ///< The list that --save-known-failures names, as it is now.
    std::size_t max_pictures = 0;
    bool wants_evidence = false;  ///< Whether any output would show a failure's picture and last commands.
};

Result<BatchSettings> parse_batch_settings(Invocation& call);

/// Verifies the corpus, or its shard. After an interrupt, the replays that did not finish are `skipped`.
Result<report::Batch> run_batch(Invocation& call, const Corpus& corpus, const BatchSettings& settings);

/// What the result of one replay shows, for a list of known failures.
KnownFailures::Outcome outcome_of(const std::string& path, report::Node result, const Arguments& arguments);

/// A batch that was interrupted before any replay finished.
report::Batch unplayed_batch(const Arguments& arguments, const Corpus& corpus);

}  // namespace redoubt::cli
