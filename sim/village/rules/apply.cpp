#include "sim/village/rules/apply.hpp"

#include "sim/village/rules/systems/damage.hpp"
#include "sim/village/rules/systems/systems.hpp"

namespace redoubt {
namespace {

void place(World& world, TowerKindId kind, int x, int y) {
    const Tower tower{world.globals.next_id(), kind, x, y, world.towers.level(kind), world.tick()};
    world.towers.add(tower, world.tick());
    world.history.add(
        {world.tick(), EventType::built, tower.id, static_cast<std::uint8_t>(kind), tower.centre()});
}

void upgrade(World& world, TowerKindId kind) {
    world.towers.set_level(kind, world.towers.level(kind) + 1, world.tick());
    world.history.add({world.tick(), EventType::upgraded, Id::none, static_cast<std::uint8_t>(kind)});
}

void begin_attack(World& world, Attack& attack, EventType type) {
    attack = {world.tick() + kAttackDuration, world.hero.at, world.hero.facing};
    world.history.add({world.tick(), type, Id::none, 0, world.hero.at});
}

void impact(World& world) {
    begin_attack(world, world.hero.impact, EventType::impact);
    if (world.globals.infinite_mana) return;
    world.hero.mana = {};
    world.hero.mana_spent_at = world.tick();
}

void kill_all(World& world) {
    const Arena::Scope scope(world.arena);
    ScratchList<EnemySlot> slots(world.arena, world.enemies.size());
    world.enemies.for_each_slot([&](EnemySlot slot) { slots.push_back(slot); });
    std::ranges::sort(slots.items(), {}, [&](EnemySlot slot) { return world.enemies.id(slot); });
    for (const EnemySlot slot : slots.items()) kill(world, slot);
}

void carry_out(World& world, const Command& command) {
    const auto [a, b, c] = command.arguments;
    Globals& globals = world.globals;
    Hero& hero = world.hero;
    switch (command.verb) {
        case Verb::place:
            place(world, static_cast<TowerKindId>(a), static_cast<int>(b), static_cast<int>(c));
            break;
        case Verb::upgrade: upgrade(world, static_cast<TowerKindId>(a)); break;
        case Verb::move:
            hero.move_x = static_cast<int>(a);
            hero.move_y = static_cast<int>(b);
            break;
        case Verb::flash: begin_attack(world, hero.flash, EventType::flash); break;
        case Verb::impact: impact(world); break;
        case Verb::god: globals.god = a != 0; break;
        case Verb::infinite_mana: globals.infinite_mana = a != 0; break;
        case Verb::give_coins: globals.earn({a}); break;
        case Verb::give_hp: globals.home_hp = std::min(globals.home_hp + Hp{a}, Hp{kMaxTotal}); break;
        case Verb::give_mana: hero.mana = std::min(hero.mana + Hp{a}, kFullMana); break;
        case Verb::teleport: hero.at = {{a}, {b}}; break;
        case Verb::kill_all: kill_all(world); break;
        case Verb::wave: start_wave(world, a); break;
        case Verb::spawn:
            spawn_enemies(world, static_cast<EnemyKindId>(a), *world.game->routes.find(b), c, globals.tick);
            break;
    }
}

}  // namespace

Refusal apply(World& world, const Command& command) {
    const Refusal refusal = check(world, command);
    if (refusal != Refusal::none) return refusal;
    world.globals.coins -= price(world, command);
    if (command.spec().cheat) world.globals.cheated = true;
    carry_out(world, command);
    return Refusal::none;
}

}  // namespace redoubt
