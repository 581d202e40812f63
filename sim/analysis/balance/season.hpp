#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/analysis/balance/heat.hpp"
#include "sim/analysis/balance/scorecard.hpp"
#include "sim/analysis/balance/statistics.hpp"

namespace redoubt::balance {

/// How many games ended each way.
struct Record {
    std::int64_t wins = 0;
    std::int64_t losses = 0;
    std::int64_t stalled = 0;

    void add(Outcome outcome) {
        wins += outcome == Outcome::won ? 1 : 0;
        losses += outcome == Outcome::lost ? 1 : 0;
        stalled += outcome == Outcome::running ? 1 : 0;
    }
    std::int64_t runs() const { return wins + losses + stalled; }
    Rate win_rate() const { return rate_of(wins, runs()); }
};

/// The sums of one bot's games on one level.
struct Season {
    /// The fortunes over time are those of the first so many games.
    static constexpr std::size_t kMostCourses = 1000;

    struct WaveToll {
        std::int64_t reached = 0;  ///< By so many games.
        std::int64_t losses = 0;
        std::int64_t leaks = 0;
        double home_hp = 0;  ///< Lost in it.
    };

    struct TowerUse {
        std::int64_t built = 0;
        double coins = 0;
        double damage = 0;
    };

    /// The games at one moment. One that has ended keeps its home hp, and its coins are left out.
    struct Moment {
        std::int64_t running;
        Band home_hp;
        Band coins;
    };

    Season(const Game& played, const BotKind& player);

    void add(Scorecard card);

    /// The game in the middle of those that ended so, by home hp and then by length.
    std::optional<Finish> typical(Outcome outcome) const;

    /// One for each sample of the longest game, and one for after it.
    std::vector<Moment> course() const;

    /// On each tile of road, how many of the enemies that walked it went on to leak.
    Heat leak_heat() const;

    const Game* game;
    const BotKind* bot;
    Record record{};
    std::vector<Finish> finishes{};
    std::vector<std::vector<Fortune>> fortunes{};  ///< By game.
    std::vector<WaveToll> waves;
    std::vector<std::int64_t> leaks_by_enemy;
    std::map<std::int32_t, std::int64_t> leaks_by_point{};
    std::vector<TowerUse> towers;  ///< By kind.
    Heat kill_heat{game->map};
    Heat tower_heat{game->map};
};

/// That of the bot for which the level is closest to an even game, which says most about it.
/// Among equals it is the least skilled that tries to win.
/// With `outcome`, only those that have such a game count, so there may be none.
const Season* closest_season(std::span<const Season> seasons, std::optional<Outcome> outcome = std::nullopt);

/// An amount of hp as a number of them.
inline double whole_hp(Hp hp) { return static_cast<double>(hp.raw) / static_cast<double>(kOneHp.raw); }

}  // namespace redoubt::balance
