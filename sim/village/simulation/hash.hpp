#pragma once

#include "sim/interface/hash.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

struct World;

/// A section's hash is its count plus the wrapping sum, over its entities, of XXH3 of their fields as 64-bit
/// little-endian integers. So neither layout nor storage order matters. Poisons count among the enemies.
StateHash hash_of(const World& world);

/// The hash that a world with this state has. It needs no world, so the state may have any flaw.
StateHash hash_of(const State& state);

}  // namespace redoubt
