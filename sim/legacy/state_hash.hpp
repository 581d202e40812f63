#pragma once

#include "sim/legacy/hash.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt::inline legacy {

/// The hash that a world with this state has. It needs no world, so the state may have any flaw.
StateHash hash_of(const State& state);

}  // namespace redoubt::inline legacy
