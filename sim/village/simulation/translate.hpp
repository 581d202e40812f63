#pragma once

#include "core/io/result.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

/// Moves a state over to another game, in which kinds go by their names.
Result<State> translate_state(State state, const Game& from, const Game& to);

}  // namespace redoubt
