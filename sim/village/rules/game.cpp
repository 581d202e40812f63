#include "sim/village/rules/game.hpp"

#include <algorithm>

namespace redoubt {

Tick Game::wait_before(const Wave& wave, std::size_t entry) const {
    const Millionths factor = entry == 0 ? kOneWhole : settings.spawn_gap_factor;
    // The product only just fits, so whole seconds and the rest become ticks separately.
    constexpr std::int64_t kUnitsPerSecond = kOneWhole.raw * kOneWhole.raw;
    const std::int64_t wait = wave.entries[entry].interval.raw * factor.raw;
    const Tick rest{round_div(wait % kUnitsPerSecond * kSecond.raw, kUnitsPerSecond)};
    return std::max(kOneTick, kSecond * (wait / kUnitsPerSecond) + rest);
}

}  // namespace redoubt
