#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/village/rules/world.hpp"

namespace redoubt::balance {

/// Follows one game, and charges each leak to the wave that sent it. The world's totals do that too, but they
/// add up the rounds of an endless game, and do not say whose enemy came last.
class LeakLog {
public:
    explicit LeakLog(const Game& game) : home_hp_(game.settings.home_hp) {}

    /// `events` are all since the last look.
    void look(const World& world, std::span<const Event> events);

    /// One for each wave that the game has reached.
    std::vector<Totals::OfWave> by_wave(const World& world) const;

    /// The wave whose enemy took the last of home's hp, in a game that is lost.
    std::int64_t fatal_wave(const World& world) const {
        return world.game->settings.waves_overlap() ? last_costly_wave_ : world.globals.wave;
    }

private:
    Hp home_hp_;
    std::vector<Totals::OfWave> waves_;
    std::int64_t last_costly_wave_ = 1;
};

}  // namespace redoubt::balance
