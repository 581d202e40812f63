#pragma once

#include <span>
#include <vector>

#include "sim/village/content/derive.hpp"

namespace redoubt {

/// The warnings about a config that can be played, but probably not as its author meant.
std::vector<ConfigFault> advise_on_config(const Game& game, std::span<const Wave> waves);

}  // namespace redoubt
