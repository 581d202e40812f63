#pragma once

#include <string>

#include "sim/interface/balance_figures.hpp"

namespace redoubt::report {

/// The tables of `balance` that compare towers: by level, and against each kind of enemy.
std::string describe_tower_trials(const balance::LevelDetails& level);

}  // namespace redoubt::report
