#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/interface/failure.hpp"
#include "sim/replay/run_spec.hpp"

namespace redoubt {

class Playthrough;

/// Judges a play's expectations. Each fails at most once.
class ExpectationChecker {
public:
    /// The spec must outlive it.
    explicit ExpectationChecker(const RunSpec& spec);

    /// For a play that has been judged before `now`, and has those of these failures that came before it.
    ExpectationChecker(const RunSpec& spec, Tick now, std::span<const Failure> failures);

    /// Judges those that are due in the play's tick. Returns the next tick at which one is.
    Tick check(const Playthrough& play);

    std::span<const Failure> failures() const { return failures_; }

private:
    /// Returns whether it holds.
    bool judge_now(const Expectation& expectation, const Playthrough& play);
    void fail_never_reached(const Expectation& expectation, Tick now);

    std::vector<const Expectation*> timed_;  ///< Those still to come, the next one last.
    std::vector<const Expectation*> always_;
    std::vector<const Expectation*> at_end_;
    std::optional<Tick> known_through_;  ///< Later input may be missing, so nothing later is judged.
    std::vector<Failure> failures_;
};

}  // namespace redoubt
