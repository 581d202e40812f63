#include <algorithm>

#include "sim/village/reference/plain_world.hpp"
#include "sim/village/rules/constants.hpp"

namespace redoubt::plain {
namespace {

bool between(std::int64_t low, std::int64_t value, std::int64_t high) {
    return low <= value && value <= high;
}

bool pay(Globals& globals, Coins price) {
    if (price > globals.coins) return false;
    globals.coins -= price;
    return true;
}

bool place(const Game& game, State& state, std::int64_t kind, std::int64_t x, std::int64_t y) {
    if (!between(0, kind, std::ssize(game.towers) - 1) || !game.map.contains(x, y)) return false;
    const Upgrade upgrade = state.upgrades[kind];
    Tower tower{Id::none,      upgrade.kind,      static_cast<int>(x), static_cast<int>(y),
                upgrade.level, state.globals.tick};
    if (!game.map.at(tower.x, tower.y).is_buildable()) return false;
    if (std::ranges::any_of(state.towers, [&](const Tower& other) { return other.x == x && other.y == y; }))
        return false;
    if (!pay(state.globals, game.towers[kind].cost[upgrade.level])) return false;
    tower.id = state.globals.next_id();
    state.towers.push_back(tower);
    return true;
}

bool upgrade(const Game& game, State& state, std::int64_t kind) {
    if (!between(0, kind, std::ssize(game.towers) - 1)) return false;
    Upgrade& upgrade = state.upgrades[kind];
    if (upgrade.level == kTowerLevels - 1 ||
        !pay(state.globals, game.towers[kind].upgrade_cost[upgrade.level]))
        return false;
    ++upgrade.level;
    for (Tower& tower : state.towers) {
        if (tower.kind == upgrade.kind) tower.level = upgrade.level;
    }
    return true;
}

bool move(Hero& hero, std::int64_t dx, std::int64_t dy) {
    if (!between(-1, dx, 1) || !between(-1, dy, 1)) return false;
    hero.move_x = static_cast<int>(dx);
    hero.move_y = static_cast<int>(dy);
    return true;
}

bool flash(const Game& game, Hero& hero, Tick tick) {
    const Tick began = hero.flash.until - kAttackDuration;
    if (hero.flash != Attack{} && tick - began < std::max(kAttackDuration, game.hero.flash_interval))
        return false;
    hero.flash = {tick + kAttackDuration, hero.at, hero.facing};
    return true;
}

bool impact(Hero& hero, const Globals& globals) {
    if (globals.tick < hero.impact.until) return false;
    if (!globals.infinite_mana) {
        if (hero.mana < kFullMana) return false;
        hero.mana = {};
        hero.mana_spent_at = globals.tick;
    }
    hero.impact = {globals.tick + kAttackDuration, hero.at, hero.facing};
    return true;
}

bool set_switch(bool& setting, std::int64_t value) {
    setting = value != 0;
    return true;
}

template <class Amount>
bool give(Amount& total, std::int64_t amount, Amount unit, Amount most) {
    if (!between(0, amount, kMaxAmount * unit.raw)) return false;
    total = std::min(total + Amount{amount}, most);
    return true;
}

bool teleport(const Game& game, Hero& hero, Point to) {
    if (!game.map.bounds().contains(to)) return false;
    hero.at = to;
    return true;
}

bool kill_all(State& state) {
    state.globals.kills += std::ssize(state.enemies);
    state.enemies.clear();
    return true;
}

bool start_wave(const Game& game, Globals& globals, std::int64_t number) {
    if (!between(1, number, std::ssize(game.waves))) return false;
    globals.wave = number;
    globals.entry = Globals::kCountdown;
    globals.wave_due = globals.tick + game.waves[number - 1].countdown;
    return true;
}

bool spawn(const Game& game, State& state, std::int64_t kind, std::int64_t point, std::int64_t count) {
    const SpawnPoint* start = game.routes.find(point);
    const auto room = static_cast<std::int64_t>(game.max_alive - state.enemies.size());
    if (!between(0, kind, std::ssize(game.enemies) - 1) || !start || !between(1, count, room)) return false;
    for (std::int64_t i = 0; i < count; ++i)
        add_enemy(game, state, static_cast<EnemyKindId>(kind), point, start->length() / 2 * i / count,
                  state.globals.tick);
    return true;
}

bool carry_out(const Game& game, State& state, const Command& command) {
    const auto [a, b, c] = command.arguments;
    switch (command.verb) {
        case Verb::place: return place(game, state, a, b, c);
        case Verb::upgrade: return upgrade(game, state, a);
        case Verb::move: return move(state.hero, a, b);
        case Verb::flash: return flash(game, state.hero, state.globals.tick);
        case Verb::impact: return impact(state.hero, state.globals);
        case Verb::god: return set_switch(state.globals.god, a);
        case Verb::infinite_mana: return set_switch(state.globals.infinite_mana, a);
        case Verb::give_coins: return give(state.globals.coins, a, Coins{1}, Coins{kMaxTotal});
        case Verb::give_hp: return give(state.globals.home_hp, a, kOneHp, Hp{kMaxTotal});
        case Verb::give_mana: return give(state.hero.mana, a, kOneHp, kFullMana);
        case Verb::teleport: return teleport(game, state.hero, {{a}, {b}});
        case Verb::kill_all: return kill_all(state);
        case Verb::wave: return start_wave(game, state.globals, a);
        case Verb::spawn: return spawn(game, state, a, b, c);
    }
    return false;
}

}  // namespace

bool apply(const Game& game, State& state, const Command& command) {
    if (state.globals.outcome != Outcome::running || !carry_out(game, state, command)) return false;
    state.globals.cheated = state.globals.cheated || command.spec().cheat;
    return true;
}

}  // namespace redoubt::plain
