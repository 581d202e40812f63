#pragma once

#include "sim/village/rules/world.hpp"

namespace redoubt {

/// One bullet's or one attack's damage, to however many enemies. Those that it kills stay on the road until
/// `finish`, so that a search can hand it enemies as it goes.
class DamageBatch {
public:
    enum class Loot : bool { none, coins };

    DamageBatch(World& world, Hp damage, Slow slow)
        : world_(world),
          scope_(world.arena),
          killed_(world.arena, world.enemies.size()),
          damage_(static_cast<std::int32_t>(damage.raw)),
          slow_(slow),
          has_side_effects_(slow.amount > Speed{} || world.history.is_kept()) {}

    /// Hits one enemy, which this batch has not hit before.
    void hit(PackedEnemy& packed) {
        ++hits_;
        packed.hp -= damage_;
        follow_up(packed);
    }

    /// Likewise each enemy whose centre is in a Box or Circle.
    void hit_all(const auto& shape) {
        world_.enemies.road().for_each_stretch(
            shape, [&](TileIndex tile, OffsetRange interval) { hit_all(tile, interval); });
    }

    /// Removes the dead, by id. Returns the hp that all have lost.
    Hp finish(Loot loot);

private:
    void hit_all(TileIndex tile, OffsetRange interval);
    void follow_up(PackedEnemy& packed);

    World& world_;
    Arena::Scope scope_;
    ScratchList<EnemySlot> killed_;
    std::int64_t hits_ = 0;
    std::int32_t damage_;
    Slow slow_;
    bool has_side_effects_;
};

/// Removes an enemy and counts it as killed. Returns what it was.
Enemy kill(World& world, EnemySlot slot);

}  // namespace redoubt
