#pragma once

#include <cstdint>
#include <vector>

#include "sim/village/rules/map.hpp"

namespace redoubt {

struct SpawnPoint {
    std::int32_t number;
    TileIndex tile;
    std::int32_t steps;  ///< The length of its route, in tiles.

    Length length() const { return kTile * steps; }
    bool operator==(const SpawnPoint&) const = default;
};

/// The ways from the spawn points to home. Routes merge, so they share one table and have no lists.
struct Routes {
    static constexpr std::int32_t kOffRoute = -1;

    TileIndex home = 0;
    std::vector<SpawnPoint> spawns{};  ///< By rising number.
    /// By tile: its distance to home, or kOffRoute if no route uses it.
    std::vector<std::int32_t> steps_home{};

    /// The spawn point with that number, or null.
    const SpawnPoint* find(std::int64_t number) const;

    std::vector<SpawnPoint> longest_first() const;

    bool operator==(const Routes&) const = default;
};

/// Tells which tiles a route passes, without walking it. Each owns its tiles until it joins a longer one.
class RouteTree {
public:
    RouteTree(const Map& map, const Routes& routes);

    bool passes(const SpawnPoint& spawn, TileIndex tile) const;

private:
    const Routes* routes_;
    std::vector<std::int16_t> owner_;  ///< By tile: an index into `joins_`, or -1.
    std::vector<TileIndex> joins_;
};

/// A reason why a map cannot be played.
struct RouteFault {
    enum class Kind : std::uint8_t {
        no_home,
        second_home,      ///< `other` is the first.
        repeated_spawn,   ///< `other` has the same number.
        too_many_spawns,  ///< `tile` is the first past the limit.
        dead_end,    ///< `tile` has no direction. `other` is the route's spawn tile, as for the next two.
        leaves_map,  ///< `tile` points over the edge.
        loop,        ///< `tile` points back into its own route.
    };

    Kind kind;
    TileIndex tile = 0;
    TileIndex other = 0;
};

struct TracedRoutes {
    Routes routes;  ///< Of the spawn points that reach home.
    std::vector<RouteFault> faults;
};

/// Follows the directions from every spawn point, in time proportional to the map. A fault that several
/// routes share is listed once.
TracedRoutes trace_routes(const Map& map);

}  // namespace redoubt
