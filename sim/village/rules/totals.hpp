#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/village/rules/game.hpp"

namespace redoubt {

/// Sums over a play since its World was made, for reports and checks. Like the history, they are no part of
/// the state, and no rule reads them.
struct Totals {
    struct OfTowerKind {
        Hp damage{};    ///< The hp that its shots and poisons have taken.
        Coins spent{};  ///< Less what selling has returned.
    };

    struct OfEnemyKind {
        std::int64_t kills = 0;  ///< Not those of the `kill_all` cheat.
        std::int64_t leaks = 0;
    };

    struct OfWave {
        std::int64_t leaks = 0;
        Hp home_hp_lost{};
    };

    explicit Totals(const Game& game)
        : towers(game.towers.size()),
          enemies(game.enemies.size()),
          waves(game.waves.size()),
          leaks_by_spawn(game.routes.spawns.size()) {}

    void deal(TowerKindId kind, Hp damage) {
        Hp& sum = towers[static_cast<std::size_t>(kind)].damage;
        sum = std::min(sum + damage, Hp{kMaxTotal});
    }

    void spend(TowerKindId kind, Coins cost) {
        Coins& sum = towers[static_cast<std::size_t>(kind)].spent;
        sum = std::clamp(sum + cost, Coins{-kMaxTotal}, Coins{kMaxTotal});
    }

    std::vector<OfTowerKind> towers;
    std::vector<OfEnemyKind> enemies;
    std::vector<OfWave> waves;  ///< As in `Game::waves`, so the rounds of an endless game add up.
    std::vector<std::int64_t> leaks_by_spawn;  ///< As in `Routes::spawns`.
    std::int64_t dropped = 0;
};

}  // namespace redoubt
