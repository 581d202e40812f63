#include "sim/analysis/balance/tower_trials.hpp"

#include "sim/village/bots/coverage.hpp"
#include "sim/village/bots/tryout.hpp"
#include "sim/village/rules/apply.hpp"

namespace redoubt::balance {
namespace {

/// The places in the ranking of spots that are tried. A player's towers cannot all have the best.
constexpr std::array<std::size_t, 4> kRanks{0, 3, 8, 15};

Hp try_tower(const Game& game, TowerKindId kind, int level, TileIndex spot) {
    World world(game, 0);
    apply(world, command::god(true));
    const auto buy = [&](const Command& purchase) {
        apply(world, command::give_coins({kMaxAmount}));
        apply(world, purchase);
    };
    for (int i = 0; i < level; ++i) buy(command::upgrade(kind));
    buy(command::place(kind, game.map.x_of(spot), game.map.y_of(spot)));
    try_out(world, {}, kMaxTick);
    return world.damage_dealt[static_cast<std::size_t>(kind)];
}

}  // namespace

std::vector<TowerTrial> try_towers(const Game& game, const ForEach& for_each) {
    // A tower that holds a healer could take hp from it for ever.
    Game unhealed = game;
    for (EnemyKind& kind : unhealed.enemies) kind.heal_range = EnemyKind::kNoHealing;

    Coverage coverage(game, 0, 0);
    std::vector<std::span<const TileIndex>> spots;
    spots.reserve(game.towers.size());
    for (const TowerKind& kind : game.towers)
        spots.push_back(coverage.best_spots(std::ranges::min(kind.range)));
    for (std::size_t kind = 0; kind < spots.size(); ++kind) {
        if (spots[kind].empty()) spots[kind] = coverage.best_spots(std::ranges::max(game.towers[kind].range));
    }

    std::vector<TowerTrial> trials(game.towers.size());
    for_each(trials.size() * kTowerLevels, [&](std::size_t job) {
        const std::size_t kind = job / kTowerLevels;
        const int level = static_cast<int>(job % kTowerLevels);
        if (spots[kind].empty()) return;
        Hp sum{};
        for (const std::size_t rank : kRanks)
            sum += try_tower(unhealed, static_cast<TowerKindId>(kind), level,
                             spots[kind][rank % spots[kind].size()]);
        trials[kind][level] = sum / std::ssize(kRanks);
    });
    return trials;
}

Heat spot_worth(const Game& game) {
    const Map& map = game.map;
    Coverage coverage(game, 0, 0);
    std::vector<std::int64_t> worth(map.tiles.size());
    for (TileIndex tile = 0; tile < std::ssize(worth); ++tile) {
        if (!map.tiles[tile].is_buildable()) continue;
        for (const TowerKind& kind : game.towers)
            worth[tile] += coverage.at(map.x_of(tile), map.y_of(tile), kind.range[0]);
    }

    Heat heat(map);
    const std::int64_t best = std::max<std::int64_t>(1, std::ranges::max(worth));
    for (TileIndex tile = 0; tile < std::ssize(worth); ++tile) {
        std::int64_t& most = heat.at(map.x_of(tile), map.y_of(tile));
        most = std::max(most, ceil_div(worth[tile] * 100, best));
    }
    return heat;
}

}  // namespace redoubt::balance
