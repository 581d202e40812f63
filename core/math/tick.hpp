#pragma once

#include "core/math/quantity.hpp"

namespace redoubt {

/// A moment, counted in steps from the new game, or the time between two moments.
using Tick = Quantity<struct TickTag>;
inline constexpr Tick kOneTick{1};
inline constexpr Tick kSecond{60};

/// The last tick of any play, and the longest duration in a game: 24 hours at the usual rate.
inline constexpr Tick kMaxTick = kSecond * 24 * 60 * 60;

/// A tick that no play reaches.
inline constexpr Tick kNever = kMaxTick + kOneTick;

/// The first multiple of `period` after `tick`.
constexpr Tick next_multiple(Tick tick, Tick period) { return period * (tick / period + 1); }

}  // namespace redoubt
