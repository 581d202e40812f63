#pragma once

#include "sim/interface/command_generator.hpp"

namespace redoubt {

/// Makes random commands for our game.
const CommandGenerator& village_generator();

}  // namespace redoubt
