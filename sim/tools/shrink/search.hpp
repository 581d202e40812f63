#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "sim/replay/run_spec.hpp"

namespace redoubt {

/// Makes `tick` a play's last, and drops the commands after that.
RunSpec ended_at(RunSpec spec, Tick tick);

/// Plays to try, the most promising first. Each is made only when it is needed.
struct ShrinkCandidates {
    std::size_t count;
    std::function<RunSpec(std::size_t index)> make;
};

/// Replaces the play that is being minimized with the first candidate that fails in the same way, ended at
/// the tick by which it has, and returns its index. One that always finds none brings the search to a quick
/// end.
using AdoptFailing = std::function<std::optional<std::size_t>(const ShrinkCandidates& candidates)>;

/// Has `adopt` remove commands and ticks from a play that fails at its `stop`, and whatever `shrinker` offers
/// of its game unless that is null, until no one item can go. A candidate may play on to `horizon`, since
/// less input can fail later.
void minimize(const RunSpec& best, Tick horizon, const GameShrinker* shrinker, const AdoptFailing& adopt);

}  // namespace redoubt
