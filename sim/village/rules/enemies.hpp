#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/memory/timing_wheel.hpp"
#include "sim/village/rules/road.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

/// An index into the store of enemies. Unlike an Id, it is used again once its enemy is gone.
using EnemySlot = std::uint32_t;

/// The living enemies. Each is visited only when something changes for it: it enters a segment, its slow
/// ends, it heals or it leaks.
class Enemies {
public:
    /// An enemy that heals in this step.
    struct Healer {
        RoadPoint at;
        EnemySlot slot;
        EnemyKindId kind;
    };

    /// What a step's walk leaves for the later systems, in no particular order.
    struct Walked {
        std::span<RoadPoint> entered;  ///< Where those stand that came onto another segment.
        std::span<Healer> healing;
        std::span<EnemySlot> leaking;
    };

    explicit Enemies(const Game& game) : game_(&game), road_(game) {}

    std::size_t size() const { return records_.size() - free_slots_.size(); }
    Road& road() { return road_; }
    const Road& road() const { return road_; }
    const TimingWheel& wheel() const { return wheel_; }

    Id id(EnemySlot slot) const { return records_[slot].id; }
    PackedEnemy& packed(EnemySlot slot) { return road_.packed(locations_[slot].place); }

    /// The logical state of an enemy at `tick`, which must be that of the latest walk.
    Enemy get(EnemySlot slot, Tick tick) const;

    /// Calls `visit(slot)` for each enemy, in no particular order. It may remove that enemy.
    void for_each_slot(auto&& visit) const {
        for (EnemySlot slot = 0; slot < records_.size(); ++slot) {
            if (records_[slot].id != Id::none) visit(slot);
        }
    }

    /// Adds an enemy that, at the end of tick `as_of`, is on the segment of `tile`. Its `at` is not read.
    void add(const Enemy& enemy, TileIndex tile, Tick as_of);
    void remove(EnemySlot slot);

    /// Applies a slow to the steps after `tick`, unless a stronger one is running.
    void slow(PackedEnemy& packed, Slow slow, Tick tick);

    /// Notes a hit, and returns whether it is that enemy's first in this tick.
    bool is_first_hit(EnemySlot slot, Tick tick);

    /// Whether `walk` has anything to do in that step.
    bool has_due(Tick tick) const { return wheel_.has_due(narrow(tick)); }

    /// Brings every enemy to step `tick`. The result lives in `arena`.
    Walked walk(Tick tick, Arena& arena);

private:
    /// Where an enemy is stored and when it is next visited. With its PackedEnemy, this is all that coming
    /// onto a segment touches. Ticks are narrowed, and 0 is never.
    struct Location {
        TileIndex tile = 0;
        EnemyBuckets::Place place = 0;
        std::int32_t due = 0;
        std::int32_t alarm = 0;  ///< The first tick at which its Record has something to do.
    };

    /// The rest of an enemy, which is seldom needed.
    struct Record {
        Id id = Id::none;
        std::int32_t slow = 0;
        std::int32_t slow_until = 0;
        std::int32_t heal_at = 0;
        std::int32_t hit_at = 0;

        std::int32_t alarm() const;
    };

    Speed speed_of(const PackedEnemy& packed, const Record& record) const;
    void schedule(EnemySlot slot, const PackedEnemy& packed, Tick tick);
    void leave_segment(const Location& where);
    void prefetch(std::span<const EnemySlot> coming, Tick tick) const;

    /// Moves an enemy that is past the end of its segment onto the one that it has reached.
    /// Returns its offset there.
    std::int32_t cross(Location& where, std::int32_t offset, Tick tick);

    /// Ends a slow or times the next heal, whichever is due. Returns whether it heals.
    bool run_timers(EnemySlot slot, Tick tick);

    const Game* game_;
    Road road_;
    std::vector<Location> locations_;  ///< By slot.
    std::vector<Record> records_;      ///< By slot.
    std::vector<EnemySlot> free_slots_;
    TimingWheel wheel_;
};

// A checkpoint calls this for every enemy.
inline Enemy Enemies::get(EnemySlot slot, Tick tick) const {
    const Record& record = records_[slot];
    const PackedEnemy& packed = road_.packed(locations_[slot].place);
    const Segment& segment = road_.segment(locations_[slot].tile);
    const SpawnPoint& spawn = game_->routes.spawns[packed.spawn];
    const std::int32_t offset = packed.offset(tick);
    return {.id = record.id,
            .kind = static_cast<EnemyKindId>(packed.kind),
            .at = segment.at(offset),
            .hp = {packed.hp},
            .point = spawn.number,
            .walked = spawn.length() - segment.distance_home(offset),
            .slow = {record.slow},
            .slow_until = {record.slow_until},
            .heal_at = {record.heal_at}};
}

}  // namespace redoubt
