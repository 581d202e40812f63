#pragma once

#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {

/// The range that the tower of a `fired` event had then, in an extended game.
inline Length range_of(const Game& game, const Event& fired) {
    return game.kind(TowerKindId{fired.kind}).range[fired.level];
}

/// The radius of the splash of a `struck` event, or zero.
inline Length splash_of(const Game& game, const Event& struck) {
    return game.kind(TowerKindId{struck.kind}).bullet.splash[struck.level];
}

}  // namespace redoubt
