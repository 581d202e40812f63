#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/interface/bot.hpp"
#include "sim/tools/balance/result.hpp"

namespace redoubt::balance {

/// How one game ended. One that is still `running` has stalled.
struct GameEnd {
    std::uint64_t seed = 0;
    Outcome outcome = Outcome::running;
    Tick tick{};
    std::optional<FinalScore> score{};
};

/// One bot's games on one level. There is at least one.
struct BotGames {
    const BotType* bot;
    std::vector<GameEnd> ends{};

    std::int64_t count(Outcome outcome) const { return std::ranges::count(ends, outcome, &GameEnd::outcome); }

    /// The game in the middle of those that ended so, by home hp and then by length.
    std::optional<GameEnd> typical(Outcome outcome) const;

    /// Its counts, its win rate and its mean length.
    BotResult summary() const;
};

/// With Wilson's interval, which stays sensible at none and at all. `runs` is above zero.
WinRate win_rate_of(std::int64_t wins, std::int64_t runs);

/// The games of the bot for which the level is closest to an even game, which say most about it. Among equals
/// it is the least skilled that tries to win. With `outcome`, only a bot that has such a game counts.
const BotGames* closest_to_even(std::span<const BotGames> all, std::optional<Outcome> outcome = std::nullopt);

/// Goes by the least skilled bot that wins two games in three. None if the games that stalled could change
/// it, or if that bot is not rated. `all` has every bot, by rising skill. `is_solved` tells of a win that was
/// found otherwise.
std::optional<Difficulty> difficulty_of(std::span<const BotGames> all, bool is_solved);

/// The spikes in difficulty, the stalls, and what the model has found. `all` has the games of `result.bots`.
std::vector<Finding> find_problems(const BalanceResult& result, std::span<const BotGames> all);

}  // namespace redoubt::balance
