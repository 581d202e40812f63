#pragma once

#include <optional>

#include "sim/village/rules/command.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt {

/// How a bot flies the hero.
struct HeroSteering {
    Tick period;        ///< The time between its decisions, for which a `move` is held.
    Tick leak_warning;  ///< It leaves coins and other enemies for one that will leak within this time.
};

/// The longest period in which the game's hero cannot fly past a coin or a line of fire, within reason.
Tick steering_period(const Game& game);

/// The hero's next attack or change of course, if it needs one. The world accepts it.
std::optional<Command> fly_hero(const World& world, const HeroSteering& steering);

}  // namespace redoubt
