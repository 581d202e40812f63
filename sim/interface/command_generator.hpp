#pragma once

#include <functional>

#include "core/math/random.hpp"
#include "sim/interface/game.hpp"

namespace redoubt {

/// Makes the commands that `fuzz` gives: sensible ones, some that the rules must refuse, and some at the ends
/// of what can be written. It never sees a simulation, so a play that crashes can be made again unplayed.
class CommandGenerator {
public:
    virtual ~CommandGenerator() = default;

    /// The source of one play's commands. They depend only on `game` and `random`, which outlive it.
    virtual std::function<GameCommand()> begin_play(const GameDefinition& game, Pcg32& random,
                                                    bool allows_cheats) const = 0;
};

}  // namespace redoubt
