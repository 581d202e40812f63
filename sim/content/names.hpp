#pragma once

#include <string_view>

#include "core/io/result.hpp"
#include "sim/rules/game.hpp"

namespace redoubt {

/// The kind that a user means by `name`, whatever its case, separators and word order. The error has no
/// position, and names the nearest kind.
Result<EnemyKindId> find_enemy_kind(const Game& game, std::string_view name);
Result<TowerKindId> find_tower_kind(const Game& game, std::string_view name);

}  // namespace redoubt
