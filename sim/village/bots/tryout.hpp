#pragma once

#include <compare>
#include <cstdint>
#include <tuple>

#include "sim/replay/playthrough.hpp"
#include "sim/village/bots/bot.hpp"

// Plays that only serve to choose between ways of playing. They have no journal and no observers.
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

/// One of our bots as a Playthrough takes it. It holds on to the game, which the bot refers to.
BotPlayer to_bot_player(const SharedDefinition& game, Bot bot);

/// Plays a spec of our game until it ends, stalls or reaches its stop.
Playthrough try_out(RunSpec spec);

}  // namespace redoubt
