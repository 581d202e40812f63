#pragma once

#include <optional>

#include "sim/village/rules/enemies.hpp"

namespace redoubt {

/// Where the enemy with the highest progress within `range` stands, if there is one. The lower id wins a tie.
std::optional<Point> find_target(const Game& game, const Enemies& enemies, const Circle& range, Tick tick,
                                 Arena& arena);

/// The earliest step in which an enemy can walk into `range` without first coming onto another segment.
std::optional<Tick> next_arrival(const Game& game, const Enemies& enemies, const Circle& range, Tick tick);

}  // namespace redoubt
