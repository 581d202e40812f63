#pragma once

#include <optional>

#include "sim/village/bots/coverage.hpp"
#include "sim/village/rules/command.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt {

/// Any upgrade, or a tower of any kind on one of its `spots` best free spots, whatever it costs or gains.
/// None if the rules would refuse it for anything but its price.
std::optional<Command> pick_whim(const World& world, Coverage& coverage, std::size_t spots, Pcg32 random);

}  // namespace redoubt
