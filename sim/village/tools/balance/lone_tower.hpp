#pragma once

#include <vector>

#include "sim/interface/game.hpp"
#include "sim/village/rules/game.hpp"

// What one tower does by itself, and what it costs.
namespace redoubt::balance {

/// Has one tower face the listed waves of a game once, with no healing and no end to home. A wave that waits
/// for a call comes when the one before is gone.
class LoneTower {
public:
    /// No trial goes on past `stop`.
    LoneTower(Game game, Tick stop);

    /// The hp that it takes, as the mean of a few good spots. All levels of a kind stand on the same ones.
    double damage(TowerKindId kind, int level) const;

private:
    Hp damage_from(TileIndex spot, TowerKindId kind, int level) const;

    SharedDefinition game_;
    Tick stop_;
    std::vector<std::vector<TileIndex>> spots_;  ///< By kind. One that reaches no enemy's road has none.
};

/// The least that towers cost, also by way of another kind that becomes them. The game must outlive it.
class TowerPrices {
public:
    explicit TowerPrices(const Game& game);

    /// Of a player's first tower of that kind, with all the upgrades up to that level.
    Coins of_first(TowerKindId kind, int level) const;

    /// Of one more at that level. The upgrades of a whole kind have been paid for by then.
    Coins of_another(TowerKindId kind, int level) const;

    /// Whether the cheapest way to some other kind leads through this one.
    bool is_shortcut(TowerKindId kind) const;

private:
    Coins of_new(TowerKindId kind, int level) const;

    const Game& game_;
    std::vector<Coins> by_becoming_;  ///< By kind. It is kMaxPaid if nothing becomes it.
};

}  // namespace redoubt::balance
