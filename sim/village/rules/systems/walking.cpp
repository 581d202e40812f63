#include "core/debug/zone.hpp"
#include "sim/village/rules/systems/systems.hpp"

namespace redoubt {
namespace {

Enemies::Walked walk(World& world) {
    REDOUBT_ZONE("walking");
    const Enemies::Walked walked = world.enemies.walk(world.tick(), world.arena);
    for (const auto [tile, offset] : walked.entered)
        world.towers.notice(world.enemies.road().segment(tile), offset, world.tick());
    return walked;
}

void leak(World& world, std::span<const EnemySlot> slots) {
    REDOUBT_ZONE("leaks");
    Globals& globals = world.globals;
    for (const EnemySlot slot : slots) {
        const Enemy enemy = world.enemies.get(slot, world.tick());
        if (!globals.god)
            globals.home_hp = std::max(Hp{}, globals.home_hp - world.game->kind(enemy.kind).damage);
        ++globals.leaks;
        world.history.add(enemy_event(EventType::leaked, enemy, world.tick()));
        world.enemies.remove(slot);
    }
}

}  // namespace

void walk_enemies(World& world) {
    const Arena::Scope scope(world.arena);
    const Enemies::Walked walked = walk(world);
    if (!walked.healing.empty()) heal(world, walked.healing);
    if (!walked.leaking.empty()) leak(world, walked.leaking);
}

}  // namespace redoubt
