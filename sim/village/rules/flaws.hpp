#pragma once

#include <optional>
#include <string>

#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

/// The first invariant that a state breaks, in words, if it breaks any. A state with no flaw is safe to play
/// on from, whoever wrote it.
std::optional<std::string> find_flaw(const Game& game, const State& state);

/// The tile of the segment that an enemy's place and distance walked put it on, if they agree on one.
std::optional<TileIndex> segment_of(const Game& game, const Enemy& enemy);

}  // namespace redoubt
