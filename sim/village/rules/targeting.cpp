#include "sim/village/rules/targeting.hpp"

#include <functional>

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

/// An occupied segment near a tower.
struct NearSegment {
    ShareLeft least_possible;
    TileIndex tile;
};

/// The enemy with the highest progress among those seen so far.
class TargetSearch {
public:
    TargetSearch(const Game& game, const Enemies& enemies, const TowerKind& tower, Tick tick)
        : game_(game), enemies_(enemies), tower_(tower), tick_(tick) {}

    std::optional<Target> leader() const { return leader_; }
    bool is_open_to(ShareLeft left) const { return !(least_ < left); }

    void enter(TileIndex tile, OffsetRange interval) {
        const Segment& segment = enemies_.road().segment(tile);
        if (interval.empty() || !is_open_to({segment.distance_home(interval.last), segment.longest_route}))
            return;
        enemies_.road().for_each_enemy(tile, [&, tick = tick_](const PackedEnemy& packed) {
            const std::int32_t offset = packed.offset(tick);
            if (!interval.contains(offset) || !takes_lead(packed, segment, offset)) return;
            // No enemy behind this can match the new leader, whatever its route.
            const Length most_left = least_.distance * segment.longest_route / least_.route_steps;
            interval.first = std::max(
                interval.first, OffsetRange::clipped(segment.distance_home(0) - most_left, kTile).first);
        });
    }

private:
    bool takes_lead(const PackedEnemy& packed, const Segment& segment, std::int32_t offset) {
        const ShareLeft left{segment.distance_home(offset), game_.routes.spawns[packed.spawn].steps};
        if (!is_open_to(left)) return false;
        if (tower_.hits != Hits::both && !tower_.reaches(enemies_.kind(packed))) return false;
        if (!(left < least_) && enemies_.id(packed.slot) > enemies_.id(leader_->slot)) return false;
        least_ = left;
        leader_ = {packed.slot, segment.at(offset)};
        return true;
    }

    const Game& game_;
    const Enemies& enemies_;
    const TowerKind& tower_;
    Tick tick_;
    ShareLeft least_{kTile * 2, 1};  ///< At first, more than any enemy has left.
    std::optional<Target> leader_;
};

std::optional<Target> find_first(const Game& game, const Enemies& enemies, const TowerKind& tower,
                                 const Circle& range, Tick tick, Arena& arena) {
    const Road& road = enemies.road();
    const Arena::Scope scope(arena);
    ScratchList<NearSegment> nearby(arena, std::min(enemies.size(), game.map.tiles.size()));
    road.for_each_occupied(range, [&](TileIndex tile) {
        const Segment& segment = road.segment(tile);
        nearby.push_back({{segment.distance_home(OffsetRange::kLastOffset), segment.longest_route}, tile});
    });

    // The most promising segment comes first, so most searches look at the enemies of one or two.
    const auto less_promising = [](const NearSegment& a, const NearSegment& b) {
        return b.least_possible < a.least_possible;
    };
    std::span<NearSegment> heap = nearby.items();
    std::ranges::make_heap(heap, less_promising);
    TargetSearch search(game, enemies, tower, tick);
    for (; !heap.empty() && search.is_open_to(heap.front().least_possible);
         heap = heap.first(heap.size() - 1)) {
        search.enter(heap.front().tile, road.segment(heap.front().tile).inside(range));
        std::ranges::pop_heap(heap, less_promising);
    }
    return search.leader();
}

/// The enemy in range for which `rank(packed, segment, offset)` is least by `is_less`.
std::optional<Target> find_least(const Enemies& enemies, const TowerKind& tower, const Circle& range,
                                 Tick tick, auto rank, auto is_less) {
    std::optional<Target> best;
    decltype(rank(PackedEnemy{}, Segment{}, 0)) least{};
    enemies.road().for_each_stretch(range, [&](TileIndex tile, OffsetRange interval) {
        const Segment& segment = enemies.road().segment(tile);
        enemies.road().for_each_enemy(tile, [&](const PackedEnemy& packed) {
            const std::int32_t offset = packed.offset(tick);
            const auto own = rank(packed, segment, offset);
            if ((best && is_less(least, own)) || !interval.contains(offset) ||
                !tower.reaches(enemies.kind(packed)))
                return;
            if (best && !is_less(own, least) && enemies.id(best->slot) < enemies.id(packed.slot)) return;
            best = {packed.slot, segment.at(offset)};
            least = own;
        });
    });
    return best;
}

}  // namespace

std::optional<Target> choose_target(const Game& game, const Enemies& enemies, const Tower& tower,
                                    const Circle& range, Tick tick, Arena& arena) {
    const TowerKind& kind = game.kind(tower.kind);
    if (const std::optional<EnemySlot> kept =
            tower.aimed_at != Id::none ? enemies.find(tower.aimed_at) : std::nullopt) {
        const Point at = enemies.position(*kept, tick);
        if (range.contains(at) && kind.reaches(enemies.kind(*kept))) return Target{*kept, at};
    }
    const auto least = [&](auto rank) { return find_least(enemies, kind, range, tick, rank, std::less()); };
    switch (tower.target) {
        case Targeting::first: break;
        case Targeting::last:
            return find_least(
                enemies, kind, range, tick,
                [&](const PackedEnemy& packed, const Segment& segment, std::int32_t offset) {
                    return ShareLeft{segment.distance_home(offset), game.routes.spawns[packed.spawn].steps};
                },
                [](ShareLeft a, ShareLeft b) { return b < a; });
        case Targeting::closest:
            return least([&](const PackedEnemy& /*packed*/, const Segment& segment, std::int32_t offset) {
                return squared_length(segment.at(offset) - range.centre);
            });
        case Targeting::strongest:
            return least([](const PackedEnemy& packed, auto&&...) { return -packed.hp; });
        case Targeting::weakest: return least([](const PackedEnemy& packed, auto&&...) { return packed.hp; });
        case Targeting::oldest:
            return least([&](const PackedEnemy& packed, auto&&...) { return enemies.id(packed.slot); });
    }
    return find_first(game, enemies, kind, range, tick, arena);
}

std::optional<Tick> next_arrival(const Game& game, const Enemies& enemies, const Circle& range, Tick tick) {
    Tick wait = kMaxTick;
    enemies.road().for_each_stretch(range, [&](TileIndex tile, OffsetRange interval) {
        enemies.road().for_each_enemy(tile, [&](const PackedEnemy& packed) {
            const Length gap{interval.first - packed.offset(tick)};
            // A slow may end on the way, so this takes its kind's full speed.
            const Speed speed = game.enemies[packed.kind].speed;
            const bool is_sooner = gap <= speed * (wait - kOneTick);  // Only those are worth a division.
            if (is_sooner && gap > Length{}) wait = {ceil_div(gap.raw, speed.raw)};
        });
    });
    return wait == kMaxTick ? std::nullopt : std::optional(tick + wait);
}

}  // namespace redoubt
