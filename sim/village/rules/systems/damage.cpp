#include "sim/village/rules/systems/damage.hpp"

#include "core/debug/zone.hpp"
#include "sim/village/rules/systems/systems.hpp"

namespace redoubt {

// A splash can cover thousands, of which few die. So the loop works on locals, and those outside the interval
// lose zero hp, which spares a branch that could not be predicted.
void DamageBatch::hit_all(TileIndex tile, OffsetRange interval) {
    const Tick tick = world_.tick();
    const std::int32_t damage = damage_;
    const bool has_side_effects = has_side_effects_;
    std::int64_t hits = 0;
    world_.enemies.road().for_each_enemy(tile, [&](PackedEnemy& packed) {
        const int is_hit = interval.contains(packed.offset(tick)) ? 1 : 0;
        hits += is_hit;
        packed.hp -= damage * is_hit;
        if ((packed.hp <= 0 || has_side_effects) && is_hit != 0) follow_up(packed);
    });
    hits_ += hits;
}

void DamageBatch::follow_up(PackedEnemy& packed) {
    if (packed.hp <= 0) {
        killed_.push_back(packed.slot);
        return;
    }
    Enemies& enemies = world_.enemies;
    const Tick tick = world_.tick();
    if (slow_.amount > Speed{}) enemies.slow(packed, slow_, tick);
    if (world_.history.is_kept() && damage_ > 0 && enemies.is_first_hit(packed.slot, tick))
        world_.history.add(enemy_event(EventType::hit, enemies.get(packed.slot, tick), tick));
}

Hp DamageBatch::finish(Loot loot) {
    REDOUBT_COUNT("hits", hits_);
    Hp lost{hits_ * damage_};
    std::ranges::sort(killed_.items(), {}, [&](EnemySlot slot) { return world_.enemies.id(slot); });
    for (const EnemySlot slot : killed_.items()) {
        const Enemy enemy = kill(world_, slot);
        lost += enemy.hp;  // Less what it did not have.
        if (loot == Loot::coins) maybe_drop_coin(world_, enemy);
    }
    return lost;
}

Enemy kill(World& world, EnemySlot slot) {
    const Enemy enemy = world.enemies.get(slot, world.tick());
    world.enemies.remove(slot);
    ++world.globals.kills;
    world.history.add(enemy_event(EventType::died, enemy, world.tick()));
    return enemy;
}

}  // namespace redoubt
