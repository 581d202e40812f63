#pragma once

#include <compare>
#include <cstdint>
#include <tuple>
#include <vector>

#include "sim/village/bots/bot.hpp"

// Plays that only serve to choose between ways of playing. They have no journal and no watchers.
namespace redoubt {

/// How well a game went. More is better.
struct Standing {
    bool won = false;
    Hp home_hp{};  ///< Of a win.
    std::int64_t wave = 0;
    std::int64_t kills = 0;

    static Standing of(const World& world);

    /// Whether no play of that game can do better without cheats.
    bool is_flawless(const Game& game) const { return won && home_hp >= game.settings.home_hp; }

    auto rank() const { return std::tuple(won, home_hp.raw, wave, kills); }
    friend auto operator<=>(const Standing& a, const Standing& b) { return a.rank() <=> b.rank(); }
    bool operator==(const Standing&) const = default;
};

/// Lets a bot play on, from its turn in the world's present tick, until the game ends, stalls or reaches
/// `stop`. Its commands are added to `given`, if that is not null.
Standing try_out(World& world, const Bot& bot, Tick stop, std::vector<TimedCommand>* given = nullptr);

}  // namespace redoubt
