#include "sim/village/rules/routes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "sim/village/rules/limits.hpp"

namespace redoubt {
namespace {

using Kind = RouteFault::Kind;

// Marks in `steps_home` that last only while routes are traced.
constexpr std::int32_t kOnThisWalk = -2;
constexpr std::int32_t kBroken = -3;

void find_flags(const Map& map, TracedRoutes& traced) {
    Routes& routes = traced.routes;
    std::vector<RouteFault>& faults = traced.faults;
    std::optional<TileIndex> home;
    for (TileIndex tile = 0; tile < std::ssize(map.tiles); ++tile) {
        const std::int32_t flag = map.tiles[tile].flag;
        if (flag > Tile::kHome) routes.spawns.push_back({flag, tile, 0});
        if (flag != Tile::kHome) continue;
        routes.steps_home[tile] = 0;
        if (home) faults.push_back({Kind::second_home, tile, *home});
        home = home.value_or(tile);
    }
    if (!home) faults.push_back({Kind::no_home});
    routes.home = home.value_or(0);

    if (std::ssize(routes.spawns) > kMaxSpawnPoints)
        faults.push_back({Kind::too_many_spawns, routes.spawns[kMaxSpawnPoints].tile});
    std::ranges::sort(routes.spawns, {}, [](const SpawnPoint& s) { return std::pair(s.number, s.tile); });
    for (std::size_t i = 1; i < routes.spawns.size(); ++i) {
        if (routes.spawns[i].number == routes.spawns[i - 1].number)
            faults.push_back({Kind::repeated_spawn, routes.spawns[i].tile, routes.spawns[i - 1].tile});
    }
}

/// Walks from `start` until it meets a tile whose fate is known, and returns that tile's mark.
std::int32_t walk(const Map& map, TileIndex start, TracedRoutes& traced, std::vector<TileIndex>& walked) {
    std::vector<std::int32_t>& steps = traced.routes.steps_home;
    const auto broken = [&](Kind kind) {
        traced.faults.push_back({kind, walked.back(), start});
        return kBroken;
    };
    TileIndex tile = start;
    for (; steps[tile] == Routes::kOffRoute; tile = map.next(tile)) {
        steps[tile] = kOnThisWalk;
        walked.push_back(tile);
        const Direction direction = map.tiles[tile].direction;
        if (direction == Direction::none) return broken(Kind::dead_end);
        if (!map.neighbour(tile, direction)) return broken(Kind::leaves_map);
    }
    return steps[tile] == kOnThisWalk ? broken(Kind::loop) : steps[tile];
}

}  // namespace

const SpawnPoint* Routes::find(std::int64_t number) const {
    const auto found = std::ranges::lower_bound(spawns, number, {}, &SpawnPoint::number);
    return found != spawns.end() && found->number == number ? &*found : nullptr;
}

std::vector<SpawnPoint> Routes::longest_first() const {
    std::vector<SpawnPoint> sorted = spawns;
    std::ranges::sort(sorted, {},
                      [](const SpawnPoint& spawn) { return std::pair(-spawn.steps, spawn.number); });
    return sorted;
}

RouteTree::RouteTree(const Map& map, const Routes& routes) : routes_(&routes), owner_(map.tiles.size(), -1) {
    for (const SpawnPoint& spawn : routes.longest_first()) {
        TileIndex tile = spawn.tile;
        for (; tile != routes.home && owner_[tile] < 0; tile = map.next(tile))
            owner_[tile] = static_cast<std::int16_t>(joins_.size());
        joins_.push_back(tile);
    }
}

bool RouteTree::passes(const SpawnPoint& spawn, TileIndex tile) const {
    for (TileIndex from = spawn.tile; from != routes_->home; from = joins_[owner_[from]]) {
        if (owner_[from] == owner_[tile]) return routes_->steps_home[from] >= routes_->steps_home[tile];
    }
    return tile == routes_->home;
}

TracedRoutes trace_routes(const Map& map) {
    TracedRoutes traced;
    Routes& routes = traced.routes;
    routes.steps_home.assign(map.tiles.size(), Routes::kOffRoute);
    find_flags(map, traced);

    std::vector<TileIndex> walked;
    for (SpawnPoint& spawn : routes.spawns) {
        std::int32_t steps = walk(map, spawn.tile, traced, walked);
        for (; !walked.empty(); walked.pop_back())
            routes.steps_home[walked.back()] = steps == kBroken ? kBroken : ++steps;
        spawn.steps = routes.steps_home[spawn.tile];
    }
    std::erase_if(routes.spawns, [](const SpawnPoint& spawn) { return spawn.steps == kBroken; });
    std::ranges::replace(routes.steps_home, kBroken, Routes::kOffRoute);
    return traced;
}

}  // namespace redoubt
