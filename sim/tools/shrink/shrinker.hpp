#pragma once

#include "sim/tools/shrink/result.hpp"
#include "sim/tools/shrink/search.hpp"
#include "sim/tools/shrink/trial.hpp"

namespace redoubt {

/// A play, with no bot and no hashes, and how it fails.
struct FailingPlay {
    RunSpec spec;
    TrialResult trial;
};

/// Runs `minimize` on a pool, so that its candidates may crash and hang.
class PlayShrinker {
public:
    /// Sees each smaller play.
    using OnProgress = std::function<void(const FailingPlay& best)>;

    PlayShrinker(Pool& pool, const Ruleset& rules, Trial trial)
        : pool_(pool), rules_(rules), trial_(std::move(trial)) {}

    /// The least play that fails as this one does, or after an interrupt the least so far. It keeps only the
    /// expectation that fails. The result does not depend on the number of workers.
    Result<FailingPlay> shrink(FailingPlay failing, const OnProgress& on_progress = {});

    std::int64_t trials() const { return trials_; }

private:
    struct Match {
        std::size_t index;
        TrialResult trial;
    };

    /// Tries candidates on all workers at once, until the first that `is_wanted` is known.
    Result<std::optional<Match>> find_first(const ShrinkCandidates& candidates,
                                            const std::function<bool(const TrialResult&)>& is_wanted);
    Result<> keep_failing_expectation(FailingPlay& failing);
    Result<FailingPlay> search(FailingPlay failing, Tick horizon, const OnProgress& on_progress);
    Result<FailingPlay> search_for_hang(const FailingPlay& failing, Tick horizon,
                                        const OnProgress& on_progress);

    Pool& pool_;
    const Ruleset& rules_;
    Trial trial_;
    std::int64_t trials_ = 0;
};

/// The text of a play's replay, with those of `wanted` that hold in it besides its own expectations. If the
/// step is at fault, the reference model supplies the hashes, so that it passes once the bug is fixed.
Result<std::string> record_failing(Pool& pool, const Ruleset& rules, const FailingPlay& failing,
                                   std::span<const Expectation> wanted = {});

PlaySize size_of(const RunSpec& spec);

/// What a result says of a play that is saved at `path`. `limit_words` are as for `rerun_words`.
ShrunkPlay describe_shrunk(const FailingPlay& failing, const std::string& path,
                           std::span<const std::string> limit_words);

}  // namespace redoubt
