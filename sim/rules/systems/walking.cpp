#include "core/debug/zone.hpp"
#include "sim/rules/systems/systems.hpp"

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
    Tally& tally = world.tally;
    for (const EnemySlot slot : slots) {
        const Enemy enemy = world.enemies.get(slot, world.tick());
        if (!tally.god) tally.home_hp = std::max(Hp{}, tally.home_hp - world.game->kind(enemy.kind).damage);
        ++tally.leaks;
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
