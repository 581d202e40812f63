#pragma once

#include <compare>
#include <cstdint>
#include <tuple>

#include "sim/replay/playthrough.hpp"
#include "sim/village/rules/world.hpp"

// Plays that only serve to choose between ways of playing. They have no journal and no observers.
namespace redoubt {

/// How well a game went. More is better.
struct TrialScore {
    bool won = false;
    Hp home_hp{};           ///< Of a win, or of an endless game that has lasted to its stop.
    std::int64_t wave = 0;  ///< The earliest that is not over, so that calling more of them gains nothing.
    std::int64_t kills = 0;

    static TrialScore of(const Playthrough& play);

    /// Whether no play of that game can keep more of home without cheats.
    bool is_flawless(const Game& game) const { return home_hp >= game.settings.home_hp; }

    auto rank() const { return std::tuple(won, home_hp.raw, wave, kills); }
    friend auto operator<=>(const TrialScore& a, const TrialScore& b) { return a.rank() <=> b.rank(); }
    bool operator==(const TrialScore&) const = default;
};

/// Tells when a game has stopped getting anywhere, as when slows hold an enemy that heals all its wounds.
class StallDetector {
public:
    /// A game has stalled once for this long no enemy has spawned or is due to, none has gone, together they
    /// have not walked a tile, and their hp has reached no new low. A wave that waits for a call is not due.
    static constexpr Tick kPatience = kSecond * 120;

    /// Before `next_look` this costs one comparison, and need not be asked.
    bool has_stalled(const World& world) { return world.tick() >= next_look_ && look(world); }
    Tick next_look() const { return next_look_; }

private:
    static constexpr Tick kPeriod = kSecond * 10;

    bool look(const World& world);

    Tick next_look_{};
    Tick last_progress_{};
    std::int64_t comings_and_goings_ = -1;
    Length walked_{};
    Hp least_hp_{};
};

/// Plays a spec of our game until it ends, stalls or reaches its stop.
Playthrough play_trial(RunSpec spec);

}  // namespace redoubt
