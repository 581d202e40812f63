#pragma once

#include <cstdint>
#include <vector>

#include "sim/analysis/balance/for_each.hpp"
#include "sim/village/bots/tryout.hpp"

namespace redoubt::balance {

/// Searches build orders for the win with most home hp. It keeps the best play so far, with the states before
/// its purchases. A variation goes on from one of those with another purchase and another style, and takes
/// the best one's place unless it is worse.
/// What it finds depends only on the game, the seed and the number of rounds.
class Solver {
public:
    /// A play from the new game on.
    struct Line {
        std::vector<TimedCommand> commands{};
        Standing standing{};
        Tick end{};
    };

    /// Plays a first line. No line goes on past `stop`. The game must outlive it.
    Solver(const Game& game, std::uint64_t seed, Tick stop);

    /// Tries a few more variations.
    void search(const ForEach& for_each);

    const Line& best() const { return best_; }
    std::int64_t plays() const { return plays_; }
    std::int64_t steps() const { return steps_; }

private:
    /// The best line's state at a tick, before that tick's commands.
    struct Fork {
        State state;
        std::size_t commands;  ///< How many led to it.
    };

    /// Returns only the commands from the fork on.
    Line vary(const Fork& fork, std::uint64_t seed) const;
    void find_forks();

    const Game& game_;
    std::uint64_t seed_;
    Tick stop_;
    Line best_;
    std::vector<Fork> forks_;
    std::int64_t plays_ = 1;
    std::int64_t steps_ = 0;
};

}  // namespace redoubt::balance
