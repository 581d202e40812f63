#pragma once

#include <array>
#include <string_view>

#include "sim/interface/hash.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

struct World;

inline constexpr std::array<std::string_view, 6> kStateSections{"game",    "enemies", "towers",
                                                                "bullets", "drops",   "hero"};

/// A section's hash is its count plus the wrapping sum, over its entities, of XXH3 of their fields as 64-bit
/// little-endian integers. So neither layout nor storage order matters.
StateHash hash_of(const World& world);

/// The hash that a world with this state has. It needs no world, so the state may have any flaw.
StateHash hash_of(const State& state);

}  // namespace redoubt
