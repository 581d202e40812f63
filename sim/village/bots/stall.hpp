#pragma once

#include <cstdint>

#include "sim/village/rules/world.hpp"

namespace redoubt {

/// Tells when a game has stopped getting anywhere, as when slows hold an enemy that heals all its wounds.
class StallWatch {
public:
    /// A game has stalled once for this long no enemy has spawned or is due to, none has gone, together they
    /// have not walked a tile, and their hp has reached no new low.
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

}  // namespace redoubt
