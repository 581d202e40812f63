#pragma once

#include <string_view>
#include <vector>

#include "core/io/result.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

/// Which of "map", "waves" and "config" differ in a way that can change a play. Looks alone do not count.
std::vector<std::string_view> find_changed_parts(const Game& from, const Game& to);

/// Moves a state over to another game, in which kinds go by their names.
Result<State> translate_state(State state, const Game& from, const Game& to);

}  // namespace redoubt
