#pragma once

#include <array>
#include <vector>

#include "sim/analysis/balance/for_each.hpp"
#include "sim/analysis/balance/heat.hpp"

// What towers are worth by themselves, whether or not a bot likes to build them.
namespace redoubt::balance {

/// By level: the hp that one tower of a kind takes from the whole level's enemies.
using TowerTrial = std::array<Hp, kTowerLevels>;

/// Has each kind of tower, at each level, face all the waves alone, with no healing and no end to home. So
/// its misses, its splash and its overkill count, but not what its slow does for others. The result is the
/// mean of a few good spots, which are the same for all levels of a kind.
std::vector<TowerTrial> try_towers(const Game& game, const ForEach& for_each);

/// For each buildable tile, as a percentage of the best one: the hp that walks within the range of a new
/// tower, over all kinds.
Heat spot_worth(const Game& game);

}  // namespace redoubt::balance
