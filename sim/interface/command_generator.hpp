#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>

#include "core/math/random.hpp"
#include "sim/interface/game.hpp"

namespace redoubt {

/// The random choices of one fuzzed play.
struct Dice {
    Pcg32 random;

    /// Both ends are included, and are less than 2^32 apart.
    std::int64_t between(std::int64_t least, std::int64_t most) {
        return least + random.below(static_cast<std::uint32_t>(most - least + 1));
    }
    template <class Items = std::initializer_list<std::int64_t>>
    Items::value_type pick(const Items& items) {
        return items.begin()[between(0, std::ssize(items) - 1)];
    }
};

/// Makes the commands that `fuzz` gives: sensible ones, some that the rules must refuse, and some at the ends
/// of what can be written. It never sees a simulation, so a play that crashes can be made again unplayed.
class CommandGenerator {
public:
    virtual ~CommandGenerator() = default;

    /// Returns the source of one play's commands, which depend on nothing but the game and the dice. Both
    /// outlive it.
    virtual std::function<GameCommand()> begin_play(const GameDefinition& game, Dice& dice,
                                                    bool allows_cheats) const = 0;
};

}  // namespace redoubt
