#pragma once

#include "sim/tools/shrink/search.hpp"
#include "sim/tools/shrink/shrink.hpp"
#include "sim/tools/shrink/trial.hpp"

namespace redoubt {

/// A play, with no bot and no hashes, and how it fails.
struct FailingPlay {
    RunSpec spec;
    TrialResult trial;
    std::int64_t trials = 0;  ///< How many it has taken to find it.
};

/// Sees each smaller play.
using OnShrunk = std::function<void(const FailingPlay& best)>;

/// The least play that fails as this one does, or after an interrupt the least so far. It keeps only the
/// expectation that fails. Candidates run in the pool, so they may crash and hang, and the result does not
/// depend on the number of workers.
Result<FailingPlay> shrink_play(Pool& pool, const Ruleset& rules, const Trial& trial, FailingPlay failing,
                                const OnShrunk& on_shrunk = {});

/// The text of a play's replay, with those of `wanted` that hold in it besides its own expectations. If the
/// step is at fault, the reference model supplies the hashes, so that it passes once the bug is fixed.
Result<std::string> record_failing(Pool& pool, const Ruleset& rules, const FailingPlay& failing,
                                   std::span<const Expectation> wanted = {});

PlaySize size_of(const RunSpec& spec);

/// What a result says of a play that is saved at `path`. `limit_words` are as for `rerun_words`.
ShrunkPlay describe_shrunk(const FailingPlay& failing, const std::string& path,
                           std::span<const std::string> limit_words);

}  // namespace redoubt
