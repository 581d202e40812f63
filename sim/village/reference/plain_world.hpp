#pragma once

#include <cstdint>

#include "sim/village/rules/command.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

// The rules written the obvious way, straight on the logical state: every search is a loop over everything.
// It is the executable specification that the real step is tested and timed against.
namespace redoubt::plain {

State new_game(const Game& game, std::uint64_t seed);

/// Returns false, having changed nothing, if the rules refuse the command.
bool apply(const Game& game, State& state, const Command& command);

void step(const Game& game, State& state);

/// Adds an enemy that has come `walked` along its route by the end of tick `as_of`.
void add_enemy(const Game& game, State& state, EnemyKindId kind, std::int64_t point, Length walked,
               Tick as_of);

}  // namespace redoubt::plain
