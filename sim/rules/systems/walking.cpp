#include "sim/rules/systems/systems.hpp"

namespace redoubt {
namespace {

void leak(World& world, EnemySlot slot) {
    const Enemy enemy = world.enemies.get(slot, world.tick());
    Tally& tally = world.tally;
    if (!tally.god) tally.home_hp = std::max(Hp{}, tally.home_hp - world.game->kind(enemy.kind).damage);
    ++tally.leaks;
    world.history.add(enemy_event(EventType::leaked, enemy, world.tick()));
    world.enemies.remove(slot);
}

}  // namespace

void walk_enemies(World& world) {
    const Arena::Scope scope(world.arena);
    const Enemies::Walked walked = world.enemies.walk(world.tick(), world.arena);
    for (const TileIndex tile : walked.entered)
        world.towers.notice(world.enemies.road().segment(tile), world.tick());
    heal(world, walked.healing);
    for (const EnemySlot slot : walked.leaking) leak(world, slot);
}

}  // namespace redoubt
