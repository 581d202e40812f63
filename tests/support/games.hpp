#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "core/math/random.hpp"
#include "sim/village/rules/command.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt::test {

/// A map from rows of characters: ^ v < > are road, H is home, # is a decoration and anything else is grass.
/// A digit is that spawn point, heading right.
Map draw_map(std::initializer_list<std::string_view> rows);

/// A small valid game whose every number depends on the generator, extremes included, with merging routes.
Game random_game(Pcg32& random);

/// Any command for that game: mostly sensible, and sometimes one that the rules must refuse.
Command random_command(const Game& game, Pcg32& random);

/// A game that was made by hand, with its derived fields filled in.
Game finished(Game game);

/// That game with some of the mechanics of the extended rules.
Game with_random_mechanics(Game game, Pcg32& random);

/// A command of the extended rules, mostly for one of those towers.
Command random_tower_command(const Game& game, std::span<const Tower> towers, Pcg32& random);

}  // namespace redoubt::test
