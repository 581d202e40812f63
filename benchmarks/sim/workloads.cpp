#include "benchmarks/sim/workloads.hpp"

#include <utility>

namespace redoubt::bench {
namespace {

constexpr EnemyKindId kBrute{0};
constexpr EnemyKindId kHealer{1};
constexpr EnemyKindId kRunner{2};

/// The kinds that enemies take in turn: one in five heals.
constexpr std::array kMix{kRunner, kBrute, kRunner, kBrute, kHealer};

TowerKind tower_kind(const char* name, Tick interval, int damage, BulletKind bullet) {
    TowerKind kind{.name = name, .bullet = bullet};
    kind.interval.fill(interval);
    kind.damage.fill(kOneHp * damage);
    kind.range.fill(kTile * 4);
    return kind;
}

/// A game on that map with free towers, a home that cannot fall, and a wave that never comes.
Game game_on(Map map) {
    TracedRoutes traced = trace_routes(map);
    REDOUBT_ASSERT(traced.faults.empty());
    return {
        .map = std::move(map),
        .routes = std::move(traced.routes),
        .enemies = {{"brute", kOneHp * 300, tiles_per_second(3, 4), kOneHp, kCertain / 2},
                    {"healer", kOneHp * 150, tiles_per_second(1), kOneHp, kCertain / 2, kSecond * 3,
                     kTile * 2, kOneHp / 8},
                    {"runner", kOneHp * 80, tiles_per_second(3, 2), kOneHp, kCertain / 4}},
        .towers = {tower_kind("archer", kSecond / 2, 20, {.speed = tiles_per_second(6)}),
                   tower_kind("axeman", kSecond, 25, {.speed = tiles_per_second(5), .slow = kStandardSlow}),
                   tower_kind("gunner", kSecond * 2, 40,
                              {.speed = tiles_per_second(6), .splash = kTile * 2})},
        .settings = {.home_hp = kMaxHp, .spawn_gap_factor = kOneWhole},
        .waves = {{.countdown = kMaxTick}},
    };
}

Map bare_map(int width, int height) {
    return {width, height, std::vector<Tile>(static_cast<std::size_t>(width) * height)};
}

/// Lays straight road from (x, y), and leaves those on the tile after it.
void lay_road(Map& map, int& x, int& y, Direction direction, int length) {
    for (; length > 0; --length, x += delta_x(direction), y += delta_y(direction))
        map.tiles[map.index(x, y)].direction = direction;
}

/// One road that runs to and fro along every third row.
Map winding_map(int width, int runs) {
    Map map = bare_map(width, 3 * runs - 2);
    int x = 0;
    int y = 0;
    for (int run = 0; run < runs; ++run) {
        if (run > 0) lay_road(map, x, y, Direction::down, 3);
        lay_road(map, x, y, run % 2 == 0 ? Direction::right : Direction::left, width - 1);
    }
    map.tiles.front().flag = 1;
    map.tiles[map.index(x, y)].flag = Tile::kHome;
    return map;
}

/// A lane along every third row. They all join one road down the right edge.
Map lanes_map(int width, int count) {
    Map map = bare_map(width, 3 * count);
    for (int lane = 0; lane < count; ++lane) {
        int x = 0;
        int y = 3 * lane;
        map.tiles[map.index(x, y)].flag = lane + 1;
        lay_road(map, x, y, Direction::right, width - 1);
        lay_road(map, x, y, Direction::down, lane + 1 < count ? 3 : 2);
    }
    map.tiles.back().flag = Tile::kHome;
    return map;
}

/// Places towers, of each kind in turn, evenly over the buildable tiles.
void add_towers(Workload& workload, std::size_t count) {
    const Map& map = workload.game.map;
    std::vector<TileIndex> sites;
    for (TileIndex tile = 0; tile < std::ssize(map.tiles); ++tile) {
        if (map.tiles[tile].is_buildable()) sites.push_back(tile);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const TileIndex tile = sites[i * sites.size() / count];
        const auto kind = static_cast<TowerKindId>(i % workload.game.towers.size());
        workload.opening.push_back(command::place(kind, map.x_of(tile), map.y_of(tile)));
    }
}

/// Shares enemies among the routes, and spreads them over the first half of each.
void add_enemies(Workload& workload, std::int64_t count) {
    const std::vector<SpawnPoint>& spawns = workload.game.routes.spawns;
    const std::int64_t each = count / std::ssize(spawns) / std::ssize(kMix);
    for (const SpawnPoint& spawn : spawns) {
        for (const EnemyKindId kind : kMix)
            workload.opening.push_back(command::spawn(kind, spawn.number, each));
    }
}

}  // namespace

Workload level() {
    Workload workload{game_on(winding_map(20, 4)), {}, kMaxTick};
    workload.game.waves.clear();
    for (std::size_t number = 1; number <= 10; ++number) {
        Wave wave{Coins{50}, kSecond * 3};
        for (std::size_t i = 0; i < 5 + 2 * number; ++i)
            wave.entries.push_back({kOneWhole, 1, kMix[i % kMix.size()]});
        workload.game.waves.push_back(std::move(wave));
    }
    add_towers(workload, 8);
    return workload;
}

Workload crowd() {
    Workload workload{game_on(winding_map(40, 8)), {}, kSecond * 10};
    add_towers(workload, 100);
    add_enemies(workload, 10'000);
    return workload;
}

Workload lanes() {
    Workload workload{game_on(lanes_map(200, 100)), {}, kSecond * 10};
    add_towers(workload, 2'000);
    add_enemies(workload, 100'000);
    return workload;
}

Workload pile() {
    Map map = bare_map(5, 5);
    map.tiles[map.index(2, 2)] = {.direction = Direction::right, .flag = 1};
    map.tiles[map.index(3, 2)].flag = Tile::kHome;
    Workload workload{game_on(std::move(map)), {}, kSecond * 5};
    // They crawl and are hard to kill, so that the pile lasts.
    for (EnemyKind& kind : workload.game.enemies) {
        kind.speed = kMinSpeed;
        kind.hp = kind.hp * 5;
    }
    add_towers(workload, 20);
    add_enemies(workload, 20'000);
    return workload;
}

}  // namespace redoubt::bench
