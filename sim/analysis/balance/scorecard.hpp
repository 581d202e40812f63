#pragma once

#include <cstdint>
#include <vector>

#include "sim/legacy/playback.hpp"

namespace redoubt::balance {

/// How one game ended. One that is still `running` has stalled.
struct Finish {
    std::uint64_t seed = 0;
    Outcome outcome = Outcome::running;
    Tick tick{};
    Hp home_hp{};
    std::int64_t wave = 0;
};

/// The purse and home at one moment.
struct Fortune {
    Hp home_hp;
    Coins coins;
};

/// All that a report wants to know of one game.
struct Scorecard {
    struct Leak {
        std::int64_t wave;
        EnemyKindId enemy;
        std::int32_t point;
        Hp cost;  ///< What home lost by it, which is less than its damage if home fell.
    };

    Finish finish{};
    std::vector<Fortune> fortunes{};  ///< At each multiple of `sampling_period`, while the game ran.
    std::vector<Leak> leaks{};
    std::vector<Point> kills{};
    std::vector<Tower> towers{};  ///< As they stood at the end.
    std::vector<Coins> spent{};   ///< By kind of tower, on building and upgrading.
    std::vector<Hp> dealt{};      ///< Likewise.
};

/// Whole seconds, such that a game of this level has at most about a hundred samples.
Tick sampling_period(const Game& game);

/// Plays a new game that no cheat touches, until it ends, stalls or reaches its spec's stop.
Scorecard keep_score(Playback& playback, Tick period);

}  // namespace redoubt::balance
