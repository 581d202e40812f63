#pragma once

#include "core/math/tick.hpp"

namespace redoubt {

/// How long events and commands are remembered for pictures and sound: at tick T, those after
/// T - kEventMemory.
inline constexpr Tick kEventMemory = kSecond * 2;

}  // namespace redoubt
