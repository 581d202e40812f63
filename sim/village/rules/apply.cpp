#include "sim/village/rules/apply.hpp"

#include <utility>

#include "sim/village/rules/constants.hpp"
#include "sim/village/rules/systems/damage.hpp"
#include "sim/village/rules/systems/systems.hpp"

namespace redoubt {
namespace {

Refusal unless(bool condition, Refusal refusal) { return condition ? Refusal::none : refusal; }

bool is_index(std::int64_t index, const auto& list) { return index >= 0 && index < std::ssize(list); }

Refusal check_price(const World& world, const Command& command) {
    return unless(price(world, command) <= world.globals.coins, Refusal::too_few_coins);
}

Refusal check_place(const World& world, const Command& command) {
    const auto [kind, x, y] = command.arguments;
    const Map& map = world.game->map;
    if (!is_index(kind, world.game->towers)) return Refusal::no_such_kind;
    if (!map.contains(x, y)) return Refusal::off_the_map;
    const TileIndex tile = map.index(static_cast<int>(x), static_cast<int>(y));
    if (!map.tiles[tile].is_buildable()) return Refusal::not_buildable;
    if (world.towers.is_taken(tile)) return Refusal::tile_taken;
    return check_price(world, command);
}

Refusal check_upgrade(const World& world, const Command& command) {
    const std::int64_t kind = command.arguments[0];
    if (!is_index(kind, world.game->towers)) return Refusal::no_such_kind;
    if (world.towers.level(static_cast<TowerKindId>(kind)) == kTowerLevels - 1) return Refusal::top_level;
    return check_price(world, command);
}

Refusal check_flash(const World& world) {
    const Attack& last = world.hero.flash;
    if (last == Attack{}) return Refusal::none;
    if (last.runs_after(world.tick())) return Refusal::attack_running;
    const Tick began = last.until - kAttackDuration;
    return unless(world.tick() - began >= world.game->hero.flash_interval, Refusal::cooling_down);
}

Refusal check_impact(const World& world) {
    if (world.hero.impact.runs_after(world.tick())) return Refusal::attack_running;
    return unless(world.globals.infinite_mana || world.hero.mana == kFullMana, Refusal::too_little_mana);
}

Refusal check_gift(std::int64_t units, std::int64_t units_in_one) {
    return unless(units >= 0 && units <= kMaxAmount * units_in_one, Refusal::bad_amount);
}

Refusal check_spawn(const World& world, const Command& command) {
    const auto [kind, point, count] = command.arguments;
    if (!is_index(kind, world.game->enemies)) return Refusal::no_such_kind;
    if (!world.game->routes.find(point)) return Refusal::no_such_spawn_point;
    if (count < 1) return Refusal::bad_count;
    const std::size_t room = world.game->max_alive - world.enemies.size();
    return unless(std::cmp_less_equal(count, room), Refusal::too_many_enemies);
}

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

Refusal check(const World& world, const Command& command) {
    if (world.globals.outcome != Outcome::running) return Refusal::game_over;
    const std::int64_t a = command.arguments[0];
    const std::int64_t b = command.arguments[1];
    switch (command.verb) {
        case Verb::place: return check_place(world, command);
        case Verb::upgrade: return check_upgrade(world, command);
        case Verb::move: return unless(a >= -1 && a <= 1 && b >= -1 && b <= 1, Refusal::bad_direction);
        case Verb::flash: return check_flash(world);
        case Verb::impact: return check_impact(world);
        case Verb::give_coins: return check_gift(a, 1);
        case Verb::give_hp:
        case Verb::give_mana: return check_gift(a, kOneHp.raw);
        case Verb::teleport:
            return unless(world.game->map.bounds().contains({{a}, {b}}), Refusal::off_the_map);
        case Verb::wave: return unless(a >= 1 && a <= std::ssize(world.game->waves), Refusal::no_such_wave);
        case Verb::spawn: return check_spawn(world, command);
        case Verb::god:
        case Verb::infinite_mana:
        case Verb::kill_all: break;
    }
    return Refusal::none;
}

Coins price(const World& world, const Command& command, int more_upgrades) {
    if (!command.is_purchase()) return {};
    const auto id = static_cast<TowerKindId>(command.arguments[0]);
    const TowerKind& kind = world.game->kind(id);
    const std::int64_t level = world.towers.level(id) + more_upgrades;
    return command.verb == Verb::place ? kind.cost[level] : kind.upgrade_cost[level];
}

}  // namespace redoubt
