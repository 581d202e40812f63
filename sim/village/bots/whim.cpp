#include "sim/village/bots/whim.hpp"

namespace redoubt {

std::optional<Command> pick_whim(const World& world, Coverage& coverage, std::size_t spots, Pcg32 random) {
    const Game& game = *world.game;
    if (game.towers.empty()) return std::nullopt;
    const auto kind = static_cast<TowerKindId>(random.below(static_cast<std::uint32_t>(game.towers.size())));
    const std::int64_t level = world.towers.level(kind);
    if (random.below(3) == 0)
        return level + 1 < kTowerLevels ? std::optional(command::upgrade(kind)) : std::nullopt;

    std::optional<Command> tower;
    std::uint32_t passed_over = random.below(static_cast<std::uint32_t>(spots));
    for (const TileIndex tile : coverage.best_spots(game.kind(kind).range[level])) {
        if (world.towers.is_taken(tile)) continue;
        tower = command::place(kind, game.map.x_of(tile), game.map.y_of(tile));
        if (passed_over-- == 0) break;
    }
    return tower;
}

}  // namespace redoubt
