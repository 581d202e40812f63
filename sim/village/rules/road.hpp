#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/collision/bit_grid.hpp"
#include "core/debug/zone.hpp"
#include "core/memory/chunked_lists.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/occupied_tiles.hpp"

namespace redoubt {

/// A tick in the 32 bits that the hot records keep. A play's last tick plus any duration fits.
constexpr std::int32_t narrow(Tick tick) { return static_cast<std::int32_t>(tick.raw); }

/// What a search needs of an enemy, packed four to a cache line. Its place on its segment is a linear
/// function of the tick, so no loop has to move it.
struct PackedEnemy {
    std::uint32_t origin;      ///< Its offset at tick 0, had it always walked as now. It wraps around.
    std::uint32_t speed : 20;  ///< In Speed's units, after any slow.
    std::uint32_t spawn : 12;  ///< An index into `Routes::spawns`.
    std::int32_t hp;
    std::uint32_t slot : 24;  ///< Its EnemySlot.
    std::uint32_t kind : 8;

    /// How far it is past the start of its segment, in Length's units.
    std::int32_t offset(Tick tick) const {
        return static_cast<std::int32_t>(origin +
                                         std::uint32_t{speed} * static_cast<std::uint32_t>(tick.raw));
    }

    /// Makes it be at `new_offset` at `tick`.
    void set_offset(Tick tick, std::int32_t new_offset) {
        origin = static_cast<std::uint32_t>(new_offset - (Speed{speed} * tick).raw);
    }

    /// Likewise, and it walks on from there at `new_speed`.
    void set_motion(Tick tick, std::int32_t new_offset, Speed new_speed) {
        speed = new_speed.raw & 0xfffff;
        set_offset(tick, new_offset);
    }
};
static_assert(sizeof(PackedEnemy) == 16 && kMaxSpeed.raw < 1 << 20 && kMaxSpawnPoints <= 1 << 12 &&
              kMaxHp.raw <= INT32_MAX && kMaxAlive <= 1 << 24 && kMaxKinds <= 1 << 8);

using EnemyBuckets = ChunkedLists<PackedEnemy, 16>;

/// A range of offsets along a segment that includes both ends.
struct OffsetRange {
    static constexpr std::int32_t kLastOffset = kTile.raw - 1;

    std::int32_t first = 0;
    std::int32_t last = -1;

    /// The part of `from` to `to` that lies on a segment.
    static constexpr OffsetRange clipped(Length from, Length to) {
        return {static_cast<std::int32_t>(std::max<std::int64_t>(from.raw, 0)),
                static_cast<std::int32_t>(std::min<std::int64_t>(to.raw, kLastOffset))};
    }
    bool empty() const { return first > last; }
    bool is_whole() const { return first == 0 && last == kLastOffset; }

    /// It must not be empty.
    bool contains(std::int32_t offset) const {
        return static_cast<std::uint32_t>(offset - first) <= static_cast<std::uint32_t>(last - first);
    }
};

/// The piece of road from one tile's centre to the next one's, and the enemies on it. It is axis-aligned, so
/// any box or circle covers an exact interval of it.
struct Segment {
    EnemyBuckets::List enemies{};
    std::int32_t steps_home = 0;
    std::int32_t longest_route = 0;  ///< In tiles, of those that use it.
    std::int16_t x = 0;
    std::int16_t y = 0;
    Direction direction = Direction::none;
    std::int8_t dx = 0;  ///< The direction as numbers, which spares a branch on it.
    std::int8_t dy = 0;

    Point start() const { return tile_centre(x, y); }
    Point at(std::int32_t offset) const { return start() + Point{Length{offset} * dx, Length{offset} * dy}; }
    bool is_last() const { return steps_home == 1; }
    Length distance_home(std::int32_t offset) const { return kTile * steps_home - Length{offset}; }

    /// A point as seen from the start: x is how far ahead it lies, y how far to one side.
    Point relative(Point p) const {
        const Point gap = p - start();
        return {gap.x * dx + gap.y * dy, gap.x * dy + gap.y * dx};
    }

    /// No enemy on it is nearer to that point.
    std::int64_t squared_distance_to(Point p) const {
        const auto [ahead, aside] = relative(p);
        return square(ahead - std::clamp(ahead, Length{}, kTile)) + square(aside);
    }

    OffsetRange inside(const Box& box) const {
        const Box seen = Box::spanning(relative(box.min), relative(box.max));
        if (seen.min.y > Length{} || seen.max.y < Length{}) return {};
        return OffsetRange::clipped(seen.min.x, seen.max.x);
    }

    OffsetRange inside(const Circle& circle) const {
        const auto [ahead, aside] = relative(circle.centre);
        const std::int64_t half_chord_squared = square(circle.radius) - square(aside);
        if (half_chord_squared < 0) return {};
        const Length half_chord{aside == Length{} ? circle.radius.raw : isqrt(half_chord_squared)};
        return OffsetRange::clipped(ahead - half_chord, ahead + half_chord);
    }
};

/// A place on the road.
struct RoadPoint {
    TileIndex tile;
    std::int32_t offset;
};

/// The tiles whose segments may reach into a shape.
constexpr CellRange segments_near(const Box& box) {
    const auto [min, max] = box.grown(kHalfTile);
    return {floor_tiles(min.x), floor_tiles(min.y), floor_tiles(max.x), floor_tiles(max.y)};
}
constexpr CellRange segments_near(const Circle& circle) { return segments_near(circle.bounds()); }

/// The spatial index: each enemy is in the bucket of its segment, and a bitmap marks the occupied segments.
class Road {
public:
    explicit Road(const Game& game);

    const Segment& segment(TileIndex tile) const { return segments_[tile]; }
    PackedEnemy& packed(EnemyBuckets::Place place) { return enemies_[place]; }
    const PackedEnemy& packed(EnemyBuckets::Place place) const { return enemies_[place]; }

    TileIndex next(TileIndex tile) const { return tile + segments_[tile].dy * width_ + segments_[tile].dx; }

    /// The enemy that a removal from a segment would move, and that an insertion would follow, if any.
    const PackedEnemy* last_enemy(TileIndex tile) const {
        const EnemyBuckets::List list = segments_[tile].enemies;
        return list.empty() ? nullptr : &enemies_.back(list);
    }

    EnemyBuckets::Place insert(TileIndex tile, const PackedEnemy& packed) {
        Segment& segment = segments_[tile];
        if (segment.enemies.empty()) occupy(segment);
        return enemies_.push(segment.enemies, packed);
    }

    /// Returns the slot of the enemy that now has that place, which is the removed one's if none does.
    std::uint32_t remove(TileIndex tile, EnemyBuckets::Place place) {
        Segment& segment = segments_[tile];
        if (segment.enemies.size == 1) vacate(segment);
        return enemies_.remove(segment.enemies, place).slot;
    }

    /// False only if a move from a point of the map can touch no enemy's box.
    bool may_touch(Point from, Point move) const { return covered_tiles_.may_touch(from, move); }

    /// Calls `visit(tile)` for each occupied segment that may reach into a Box or Circle.
    void for_each_occupied(const auto& shape, auto&& visit) const {
        REDOUBT_COUNT("searches", 1);
        occupied_.for_each_set(segments_near(shape), [&](int x, int y) { visit(y * width_ + x); });
    }

    /// Calls `visit(tile, interval)` for each that does.
    void for_each_stretch(const auto& shape, auto&& visit) const {
        for_each_occupied(shape, [&](TileIndex tile) {
            const OffsetRange interval = segments_[tile].inside(shape);
            if (!interval.empty()) visit(tile, interval);
        });
    }

    /// Calls `visit(packed)` for each enemy on a segment. It may change an enemy, but insert or remove none.
    void for_each_enemy(TileIndex tile, auto&& visit) { enemies_.for_each(candidates(tile), visit); }
    void for_each_enemy(TileIndex tile, auto&& visit) const { enemies_.for_each(candidates(tile), visit); }

    memory::Usage usage() const {
        return enemies_.usage(segments_, [](const Segment& segment) { return segment.enemies; });
    }

private:
    void occupy(const Segment& segment) {
        occupied_.set(segment.x, segment.y);
        covered_tiles_.add(segment.x, segment.y, segment.dx, segment.dy, 1);
    }

    void vacate(const Segment& segment) {
        occupied_.reset(segment.x, segment.y);
        covered_tiles_.add(segment.x, segment.y, segment.dx, segment.dy, -1);
    }

    EnemyBuckets::List candidates(TileIndex tile) const {
        REDOUBT_COUNT("candidates", segments_[tile].enemies.size);
        return segments_[tile].enemies;
    }

    int width_;
    std::vector<Segment> segments_;  ///< By tile.
    EnemyBuckets enemies_;
    BitGrid occupied_;
    OccupiedTiles covered_tiles_;
};

}  // namespace redoubt
