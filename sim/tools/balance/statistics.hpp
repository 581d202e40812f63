#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/interface/bot.hpp"
#include "sim/tools/balance/result.hpp"

namespace redoubt::balance {

/// Why a game was stopped that was neither won nor lost. BotResult and Endurance count each.
enum class Unfinished : std::uint8_t { no, stalled, waiting, survived };

/// How one game ended.
struct GameEnd {
    std::uint64_t seed = 0;
    Outcome outcome = Outcome::running;
    Tick tick{};
    std::optional<FinalScore> score{};
    Unfinished unfinished = Unfinished::no;
};

/// One bot's games on one level. There is at least one.
struct BotGames {
    const BotType* bot;
    std::vector<GameEnd> ends{};
    bool is_endless = false;

    std::int64_t count(Outcome outcome) const { return std::ranges::count(ends, outcome, &GameEnd::outcome); }
    std::int64_t count(Unfinished why) const { return std::ranges::count(ends, why, &GameEnd::unfinished); }

    /// The game in the middle of those that ended so, by home hp and then by length.
    std::optional<GameEnd> typical(Outcome outcome, Unfinished why = Unfinished::no) const;

    /// Its counts, its win rate, its mean length and, on an endless level, how far it gets.
    BotResult summary() const;
};

/// With Wilson's interval, which stays sensible at none and at all. `runs` is above zero.
WinRate win_rate_of(std::int64_t wins, std::int64_t runs);

/// The games of the bot for which the level is closest to an even game, which say most about it. On an
/// endless level that is the one that gets furthest. Among equals it is the least skilled that tries to win.
/// With `outcome`, only a bot that has such a game counts.
const BotGames* closest_to_even(std::span<const BotGames> all, std::optional<Outcome> outcome = std::nullopt);

/// Goes by the least skilled bot that wins two games in three. None if the games that stalled could change
/// it, or if that bot is not rated. `all` has every bot, by rising skill. `is_solved` tells of a win that was
/// found otherwise.
std::optional<Difficulty> difficulty_of(std::span<const BotGames> all, bool is_solved);

/// The spikes in difficulty, the stalls, and what the model has found. `all` has the games of `result.bots`.
std::vector<Finding> find_problems(const BalanceResult& result, std::span<const BotGames> all);

}  // namespace redoubt::balance
