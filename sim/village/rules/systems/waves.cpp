#include "core/debug/zone.hpp"
#include "sim/village/rules/systems/systems.hpp"

namespace redoubt {
namespace {

/// Ends the countdown or spawns the entry that is due, and sets the time of the next.
void advance_list(World& world, const Wave& wave) {
    Globals& globals = world.globals;
    if (globals.entry != Globals::kCountdown) {
        // At the limit, an entry waits for room.
        if (world.enemies.size() >= world.game->max_alive) return;
        const WaveEntry& entry = wave.entries[globals.entry];
        // It walks from this step on, so it stood at the start when the last one ended.
        spawn_enemies(world, entry.enemy, *world.game->routes.find(entry.point), 1, globals.tick - kOneTick);
    }
    const bool has_more = ++globals.entry < std::ssize(wave.entries);
    globals.wave_due =
        has_more ? globals.tick + world.game->wait_before(wave, globals.entry) : Globals::kNothingDue;
}

void end_wave(World& world, const Wave& wave) {
    world.globals.earn(wave.reward);
    if (world.globals.wave == std::ssize(world.game->waves))
        world.globals.outcome = Outcome::won;
    else
        start_wave(world, world.globals.wave + 1);
}

}  // namespace

void run_waves(World& world) {
    const Globals& globals = world.globals;
    REDOUBT_ZONE("waves");
    const Wave& wave = world.game->waves[globals.wave - 1];
    if (globals.wave_due != Globals::kNothingDue) advance_list(world, wave);
    if (globals.wave_due == Globals::kNothingDue && world.enemies.size() == 0) end_wave(world, wave);
}

void start_wave(World& world, std::int64_t number) {
    world.globals.wave = number;
    world.globals.entry = Globals::kCountdown;
    world.globals.wave_due = world.tick() + world.game->waves[number - 1].countdown;
}

void spawn_enemies(World& world, EnemyKindId kind, const SpawnPoint& spawn, std::int64_t count, Tick as_of) {
    const EnemyKind& stats = world.game->kind(kind);
    Enemy enemy{.kind = kind, .hp = stats.hp, .point = spawn.number};
    if (stats.heals()) enemy.heal_at = as_of + stats.heal_interval;

    const Road& road = world.enemies.road();
    TileIndex tile = spawn.tile;
    for (std::int64_t i = 0; i < count; ++i) {
        enemy.id = world.globals.next_id();
        enemy.walked = spawn.length() / 2 * i / count;
        while (spawn.steps - road.segment(tile).steps_home < floor_tiles(enemy.walked))
            tile = road.next(tile);
        world.enemies.add(enemy, tile, as_of);
        world.towers.notice(road.segment(tile), 0, as_of + kOneTick);
    }
    world.globals.spawned += count;
}

}  // namespace redoubt
