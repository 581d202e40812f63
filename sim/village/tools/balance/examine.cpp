#include <algorithm>
#include <array>

#include "core/gfx/transform.hpp"
#include "core/media/png.hpp"
#include "core/process/parallel.hpp"
#include "sim/village/tools/balance/model.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::balance {
namespace {

/// The places in the ranking of spots that are tried. A player's towers cannot all have the best.
constexpr std::array<std::size_t, 4> kRanks{0, 3, 8, 15};

/// The hp that one tower takes from all the waves, which it faces alone and with no end to home.
Hp try_tower(const SharedDefinition& definition, TowerKindId kind, int level, TileIndex spot) {
    const Game& game = game_of(*definition);
    RunSpec spec{.header = {.game = definition},
                 .commands = {{{}, to_game_command(game, command::god(true))}}};
    const auto buy = [&](const Command& purchase) {
        for (const Command& step : {command::give_coins({kMaxAmount}), purchase})
            spec.commands.push_back({{}, to_game_command(game, step)});
    };
    for (int i = 0; i < level; ++i) buy(command::upgrade(kind));
    buy(command::place(kind, game.map.x_of(spot), game.map.y_of(spot)));
    return world_of(play_trial(std::move(spec)).simulation())
        .totals.towers[static_cast<std::size_t>(kind)]
        .damage;
}

/// Its damage is the mean of a few of the spots, which are ranked.
TowerLevel try_level(const SharedDefinition& game, TowerKindId id, int level,
                     std::span<const TileIndex> spots) {
    Hp sum{};
    for (const std::size_t rank : kRanks)
        sum += spots.empty() ? Hp{} : try_tower(game, id, level, spots[rank % spots.size()]);
    const TowerKind& kind = game_of(*game).kind(id);
    TowerLevel tried{level, kind.cost[level].raw, level > 0 ? kind.upgrade_cost[level - 1].raw : 0,
                     to_number(sum / std::ssize(kRanks))};
    if (tried.cost > 0) tried.damage_per_coin = tried.damage / static_cast<double>(tried.cost);
    return tried;
}

/// What towers are worth by themselves, whether or not a bot likes to build them. Their misses, splash and
/// overkill count, but not what a slow does for others. All levels of a kind stand on the same spots.
std::vector<TowerTrial> try_towers(const Game& game, Coverage& coverage, int threads) {
    // A tower that holds a healer could take hp from it for ever.
    Game copy = game;
    for (EnemyKind& kind : copy.enemies) kind.heal_range = EnemyKind::kNoHealing;
    const SharedDefinition unhealed = define_game(std::move(copy));

    std::vector<TowerTrial> trials;
    std::vector<std::span<const TileIndex>> spots;
    for (const TowerKind& kind : game.towers) {
        trials.push_back({kind.name, kind.bullet.slows(0), std::vector<TowerLevel>(kTowerLevels)});
        spots.push_back(coverage.best_spots(std::ranges::min(kind.range)));
        if (spots.back().empty()) spots.back() = coverage.best_spots(std::ranges::max(kind.range));
    }
    parallel_for(trials.size() * kTowerLevels, threads, [&](std::size_t job) {
        const std::size_t kind = job / kTowerLevels;
        const int level = static_cast<int>(job % kTowerLevels);
        trials[kind].levels[level] = try_level(unhealed, static_cast<TowerKindId>(kind), level, spots[kind]);
    });
    return trials;
}

/// For each buildable tile, as a percentage of the best one: the hp that walks within the range of a new
/// tower, over all kinds.
HeatCells spot_worth(const Game& game, Coverage& coverage) {
    const Map& map = game.map;
    std::vector<std::int64_t> worth(map.tiles.size());
    for (TileIndex tile = 0; tile < std::ssize(worth); ++tile) {
        if (!map.tiles[tile].is_buildable()) continue;
        for (const TowerKind& kind : game.towers)
            worth[tile] += coverage.at(map.x_of(tile), map.y_of(tile), kind.range[0]);
    }
    const std::int64_t best = std::max<std::int64_t>(1, std::ranges::max(worth));
    for (std::int64_t& amount : worth) amount = ceil_div(amount * 100, best);
    return heat_cells(map, worth, std::ranges::max);
}

/// The map from edge to edge, with nobody on it.
Image draw_empty_map(const Game& game) {
    State state = state_of(World(game, 0));
    state.hero.at = {-kMaxRange, -kMaxRange};
    const View view = compact_view(game.map);
    const Rect area = camera_for(game.map, view).to_picture(game.map.bounds());
    Renderer renderer(game, own_skin(game));
    const Image& whole = renderer.draw(state, {}, view);
    return painted({std::max(area.width(), 1), std::max(area.height(), 1)},
                   [&](int x, int y) { return pixel_or_clear(whole, area.left + x, area.top + y); });
}

}  // namespace

LevelDetails VillageBalance::examine(const GameDefinition& definition, int threads) const {
    const Game& game = game_of(definition);
    Coverage coverage(game, 0, 0);
    LevelMap map{game.map.width, game.map.height, cell_tiles(game.map), {}, spot_worth(game, coverage)};
    for (const SpawnPoint& spawn : game.routes.spawns)
        map.spawns.push_back({spawn.number, game.map.x_of(spawn.tile), game.map.y_of(spawn.tile)});
    if (const Result<std::string> png = encode_png(draw_empty_map(game))) map.png = to_base64(*png);
    const std::vector<TowerTrial> trials = try_towers(game, coverage, threads);
    return {std::ssize(game.waves), to_number(game.settings.home_hp), trials, std::move(map),
            judge_towers(game, trials)};
}

}  // namespace redoubt::balance
