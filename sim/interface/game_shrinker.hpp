#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "sim/interface/game.hpp"

namespace redoubt {

/// Items that a game can do without, such as its waves.
struct ShrinkableList {
    std::size_t size;
    /// Replaces the game with one that lacks the items from `begin` up to `end`, and mends the commands that
    /// refer to later ones.
    std::function<void(SharedDefinition& game, std::vector<ScheduledCommand>& commands, std::size_t begin,
                       std::size_t end)>
        remove;
};

/// Time that a game lets pass, such as the countdown to a wave.
struct ShrinkableWait {
    Tick length;  ///< The most that can be taken off it.
    std::function<SharedDefinition(const GameDefinition& game, Tick by)> shorten;
    bool delays_commands = false;  ///< Whether all commands should come that much sooner too.
};

/// Tells `shrink` how a game can be made smaller. `start` is the saved state that the play begins with, or
/// null. Every smaller game must be able to adopt that state, and to read the same commands and paths.
class GameShrinker {
public:
    virtual ~GameShrinker() = default;

    /// In the order in which to cut them. A smaller game has the same lists.
    virtual std::vector<ShrinkableList> lists(const GameDefinition& game, const Simulation* start) const = 0;

    /// Each stays valid while the others are shortened.
    virtual std::vector<ShrinkableWait> waits(const GameDefinition& /*game*/,
                                              const Simulation* /*start*/) const {
        return {};
    }
};

}  // namespace redoubt
