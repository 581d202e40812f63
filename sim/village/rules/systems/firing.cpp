#include "core/debug/zone.hpp"
#include "core/memory/tag.hpp"
#include "sim/village/rules/flight.hpp"
#include "sim/village/rules/systems/systems.hpp"
#include "sim/village/rules/targeting.hpp"

namespace redoubt {

void fire_towers(World& world) {
    REDOUBT_ZONE("towers");
    const memory::Tag tag("bullets");
    const Game& game = *world.game;
    const Tick tick = world.tick();
    const Arena::Scope scope(world.arena);
    for (const Towers::Index index : world.towers.take_ready(tick, world.arena)) {
        // At the limit, a tower holds its fire until there is room.
        if (world.bullets.size() >= game.max_alive) {
            world.towers.wake(index, tick, tick + kOneTick);
            continue;
        }
        const Tower& tower = world.towers.all()[index];
        const Circle range = world.towers.range(tower);
        const std::optional<Point> target = find_target(game, world.enemies, range, tick, world.arena);
        if (!target) {
            world.towers.sleep(index, tick, next_arrival(game, world.enemies, range, tick));
            continue;
        }
        world.bullets.push_back(launch(world.globals.next_id(), tower, game.kind(tower.kind), *target, tick));
        world.history.add(
            {tick, EventType::fired, tower.id, static_cast<std::uint8_t>(tower.kind), range.centre, *target});
        world.towers.reload(index, tick);
    }
}

}  // namespace redoubt
