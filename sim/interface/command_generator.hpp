#pragma once

#include <functional>

#include "core/math/random.hpp"
#include "sim/interface/game.hpp"

namespace redoubt {

/// Makes the commands that `fuzz` gives: sensible ones, some that the rules must refuse, and some at the ends
/// of what can be written.
class CommandGenerator {
public:
    virtual ~CommandGenerator() = default;

    /// The source of one play's commands. They depend only on `game` and `random`, which outlive it.
    virtual std::function<GameCommand()> begin_play(const GameDefinition& game, Pcg32& random,
                                                    bool allows_cheats) const = 0;

    /// Whether those commands are only drafts, because some name entities that are alive when they come due.
    virtual bool needs_state() const { return false; }

    /// Makes a draft fit a simulation that has reached its tick.
    virtual GameCommand fit(const GameCommand& command, const Simulation& /*simulation*/) const {
        return command;
    }
};

}  // namespace redoubt
