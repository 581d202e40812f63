#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "sim/replay/run_spec.hpp"
#include "sim/tools/shrink/shrink.hpp"
#include "sim/tools/shrink/trial.hpp"

namespace redoubt {

/// Makes `tick` a play's last, and drops the commands after that.
RunSpec ended_at(RunSpec spec, Tick tick);

/// Plays to try, the most promising first. Each is made only when it is needed.
struct ShrinkCandidates {
    std::size_t count;
    std::function<RunSpec(std::size_t index)> make;
};

/// Replaces the play being shrunk with the first candidate that fails in the same way, cut off at the tick
/// of its failure, and returns its index. To end the search quickly, always return none.
using AdoptFailing = std::function<std::optional<std::size_t>(const ShrinkCandidates& candidates)>;

/// Has `adopt` remove commands and ticks from a play that fails at its `stop`, and whatever `shrinker` offers
/// of its game unless that is null, until no one item can go. A candidate may play on to `horizon`, since
/// less input can fail later.
void minimize(const RunSpec& best, Tick horizon, const GameShrinker* shrinker, const AdoptFailing& adopt);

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
                           std::span<const std::string> limit_words, std::span<const std::string> sim_words);

}  // namespace redoubt
