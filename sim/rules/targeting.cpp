#include "sim/rules/targeting.hpp"

#include "core/memory/scratch_list.hpp"

namespace redoubt {
namespace {

/// The share of a route that is still to walk, as an exact fraction. Less of it is more progress.
struct ShareLeft {
    Length distance;
    std::int64_t route_steps;

    friend bool operator<(ShareLeft a, ShareLeft b) {
        return a.distance * b.route_steps < b.distance * a.route_steps;
    }
};

/// An occupied part of the road within range.
struct Stretch {
    TileIndex tile;
    Interval interval;
    ShareLeft least_possible;
};

}  // namespace

std::optional<Point> find_target(const Game& game, const Enemies& enemies, const Circle& range, Tick tick,
                                 Arena& arena) {
    const Road& road = enemies.road();
    const Arena::Scope scope(arena);
    ScratchList<Stretch> stretches(arena, std::min(enemies.size(), game.map.tiles.size()));
    road.for_each_stretch(range, [&](TileIndex tile, Interval interval) {
        const Segment& segment = road.segment(tile);
        stretches.push_back({tile, interval, {segment.distance_home(interval.last), segment.longest_route}});
    });

    // The most promising stretch comes first, so most searches look at the enemies of one or two.
    const auto less_promising = [](const Stretch& a, const Stretch& b) {
        return b.least_possible < a.least_possible;
    };
    std::span<Stretch> heap = stretches.items();
    std::ranges::make_heap(heap, less_promising);

    std::optional<Point> target;
    EnemySlot leader = 0;
    ShareLeft least{kTile * 2, 1};  // More than any enemy has left.
    for (; !heap.empty() && !(least < heap.front().least_possible); heap = heap.first(heap.size() - 1)) {
        const Stretch stretch = heap.front();
        const Segment& segment = road.segment(stretch.tile);
        road.for_each_walker(stretch.tile, [&](const Walker& walker) {
            const std::int32_t offset = walker.offset(tick);
            const ShareLeft left{segment.distance_home(offset), game.routes.spawns[walker.spawn].steps};
            if (least < left || !stretch.interval.contains(offset)) return;
            if (!(left < least) && enemies.id(walker.slot) > enemies.id(leader)) return;
            least = left;
            leader = walker.slot;
            target = segment.at(offset);
        });
        std::ranges::pop_heap(heap, less_promising);
    }
    return target;
}

std::optional<Tick> next_arrival(const Game& game, const Enemies& enemies, const Circle& range, Tick tick) {
    std::optional<Tick> soonest;
    enemies.road().for_each_stretch(range, [&](TileIndex tile, Interval interval) {
        enemies.road().for_each_walker(tile, [&](const Walker& walker) {
            const std::int32_t gap = interval.first - walker.offset(tick);
            if (gap <= 0) return;
            // A slow may end on the way, so this takes its kind's full speed.
            const Tick arrival = tick + Tick{ceil_div(gap, game.enemies[walker.kind].speed.raw)};
            soonest = std::min(arrival, soonest.value_or(arrival));
        });
    });
    return soonest;
}

}  // namespace redoubt
