#include "sim/rules/systems/blow.hpp"

#include "core/debug/zone.hpp"
#include "sim/rules/systems/systems.hpp"

namespace redoubt {

// A splash can cover thousands, so the loop works on locals and has no branch that depends on the place.
void Blow::hit_all(TileIndex tile, Interval interval) {
    const Tick tick = world_.tick();
    const std::int32_t damage = damage_;
    const std::int32_t notable_hp = has_side_effects_ ? INT32_MAX : 0;
    std::int64_t hits = 0;
    world_.enemies.road().for_each_walker(tile, [&](Walker& walker) {
        const bool is_hit = interval.contains(walker.offset(tick));
        hits += is_hit ? 1 : 0;
        walker.hp -= damage * (is_hit ? 1 : 0);
        if (walker.hp <= notable_hp && is_hit) follow_up(walker);
    });
    REDOUBT_COUNT("hits", hits);
}

void Blow::follow_up(Walker& walker) {
    if (walker.hp <= 0) {
        killed_.push_back(walker.slot);
        return;
    }
    Enemies& enemies = world_.enemies;
    const Tick tick = world_.tick();
    if (slow_.amount > Speed{}) enemies.slow(walker, slow_, tick);
    if (world_.history.is_kept() && damage_ > 0 && enemies.is_first_hit(walker.slot, tick))
        world_.history.add(enemy_event(EventType::hit, enemies.get(walker.slot, tick), tick));
}

void Blow::finish(Loot loot) {
    std::ranges::sort(killed_.items(), {}, [&](EnemySlot slot) { return world_.enemies.id(slot); });
    for (const EnemySlot slot : killed_.items()) {
        const Enemy enemy = kill(world_, slot);
        if (loot == Loot::coins) maybe_drop_coin(world_, enemy);
    }
}

Enemy kill(World& world, EnemySlot slot) {
    const Enemy enemy = world.enemies.get(slot, world.tick());
    world.enemies.remove(slot);
    ++world.tally.kills;
    world.history.add(enemy_event(EventType::died, enemy, world.tick()));
    return enemy;
}

}  // namespace redoubt
