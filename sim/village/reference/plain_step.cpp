#include <algorithm>

#include "core/math/random.hpp"
#include "sim/village/reference/plain_world.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/rules/flight.hpp"

namespace redoubt::plain {
namespace {

bool alive(const Enemy& enemy) { return enemy.hp > Hp{}; }

const SpawnPoint& spawn_of(const Game& game, const Enemy& enemy) { return *game.routes.find(enemy.point); }

Point position(const Game& game, const Enemy& enemy) {
    TileIndex tile = spawn_of(game, enemy).tile;
    for (int i = 0; i < floor_tiles(enemy.walked); ++i) tile = game.map.next(tile);
    return moved(game.map.centre(tile), game.map.tiles[tile].direction, enemy.walked % kTile);
}

void run_waves(const Game& game, State& state) {
    Globals& globals = state.globals;
    const Wave& wave = game.waves[globals.wave - 1];
    const std::int64_t entries = std::ssize(wave.entries);
    if (globals.entry < entries && globals.tick >= globals.wave_due) {
        if (globals.entry != Globals::kCountdown) {
            if (state.enemies.size() >= game.max_alive) return;
            const WaveEntry& entry = wave.entries[globals.entry];
            add_enemy(game, state, entry.enemy, entry.point, {}, globals.tick - kOneTick);
        }
        ++globals.entry;
        globals.wave_due = globals.entry < entries ? globals.tick + game.wait_before(wave, globals.entry)
                                                   : Globals::kNothingDue;
    }
    if (globals.entry < entries || !state.enemies.empty()) return;
    globals.earn(wave.reward);
    if (globals.wave == std::ssize(game.waves)) {
        globals.outcome = Outcome::won;
        return;
    }
    globals.entry = Globals::kCountdown;
    globals.wave_due = globals.tick + game.waves[globals.wave++].countdown;
}

void move_enemies(const Game& game, State& state) {
    for (Enemy& enemy : state.enemies) {
        const Speed speed = std::max(Speed{}, game.kind(enemy.kind).speed - enemy.slow);
        enemy.walked = std::min(enemy.walked + speed * kOneTick, spawn_of(game, enemy).length() - Length{1});
        enemy.at = position(game, enemy);
        if (enemy.slow_until != state.globals.tick) continue;
        enemy.slow = {};
        enemy.slow_until = {};
    }
}

void heal(const Game& game, State& state) {
    for (Enemy& healer : state.enemies) {
        if (healer.heal_at != state.globals.tick) continue;
        const EnemyKind& kind = game.kind(healer.kind);
        healer.heal_at += kind.heal_interval;
        for (Enemy& enemy : state.enemies) {
            if (Circle{healer.at, kind.heal_range}.contains(enemy.at))
                enemy.hp = std::min(enemy.hp + kind.heal_amount, game.kind(enemy.kind).hp);
        }
    }
}

void leak(const Game& game, State& state) {
    for (Enemy& enemy : state.enemies) {
        if (enemy.walked < spawn_of(game, enemy).length() - kLeakDistance) continue;
        if (!state.globals.god)
            state.globals.home_hp = std::max(Hp{}, state.globals.home_hp - game.kind(enemy.kind).damage);
        ++state.globals.leaks;
        enemy.hp = {};
    }
}

/// Returns whether that killed it.
bool hurt(Globals& globals, Enemy& enemy, Hp damage, Slow slow) {
    if (slow.amount > enemy.slow) {
        enemy.slow = slow.amount;
        enemy.slow_until = globals.tick + slow.duration;
    } else if (slow.amount == enemy.slow && slow.amount > Speed{}) {
        enemy.slow_until = std::max(enemy.slow_until, globals.tick + slow.duration);
    }
    enemy.hp -= damage;
    if (!alive(enemy)) ++globals.kills;
    return !alive(enemy);
}

void maybe_drop(const Game& game, State& state, const Enemy& killed) {
    if (Chance{state.globals.draw(kCertain.raw)} >= game.kind(killed.kind).drop_chance) return;
    const Direction side = state.globals.draw(2) == 0 ? Direction::left : Direction::right;
    if (state.drops.size() < game.max_alive)
        state.drops.push_back({state.globals.next_id(), killed.at, killed.at, side, state.globals.tick});
}

/// Returns whether the bullet flies on.
bool fly(const Game& game, State& state, Bullet& bullet) {
    const Enemy* struck = nullptr;
    StepPart when = kWholeStep;
    for (const Enemy& enemy : state.enemies) {
        if (!alive(enemy) || !danger_zone(bullet).contains(enemy.at)) continue;
        const std::optional<StepPart> touch = first_touch(bullet, enemy.at);
        if (!touch || (struck && *touch >= when)) continue;
        struck = &enemy;
        when = *touch;
    }
    bullet.at = position_within_step(bullet, when);
    if (!struck) return state.globals.tick < bullet.spent_at && game.map.bounds().contains(bullet.at);

    const BulletKind& kind = game.kind(bullet.kind).bullet;
    for (Enemy& enemy : state.enemies) {
        const bool splashed = kind.splash > Length{} && Circle{bullet.at, kind.splash}.contains(enemy.at);
        if (alive(enemy) && (&enemy == struck || splashed) &&
            hurt(state.globals, enemy, bullet.damage, kind.slow))
            maybe_drop(game, state, enemy);
    }
    return false;
}

void fly_bullets(const Game& game, State& state) {
    for (Bullet& bullet : state.bullets) {
        if (!fly(game, state, bullet)) bullet.id = Id::none;
    }
    std::erase_if(state.bullets, [](const Bullet& bullet) { return bullet.id == Id::none; });
}

void fire_towers(const Game& game, State& state) {
    const auto is_ahead = [&](const Enemy& a, const Enemy& b) {
        return a.walked * spawn_of(game, b).steps > b.walked * spawn_of(game, a).steps;
    };
    for (Tower& tower : state.towers) {
        if (tower.ready_at > state.globals.tick || state.bullets.size() >= game.max_alive) continue;
        const TowerKind& kind = game.kind(tower.kind);
        const Circle range{tower.centre(), kind.range[tower.level]};
        const Enemy* target = nullptr;
        for (const Enemy& enemy : state.enemies) {
            if (alive(enemy) && range.contains(enemy.at) && (!target || is_ahead(enemy, *target)))
                target = &enemy;
        }
        if (!target) continue;
        state.bullets.push_back(launch(state.globals.next_id(), tower, kind, target->at, state.globals.tick));
        tower.ready_at = state.globals.tick + kind.interval[tower.level];
    }
}

void update_drops(const Game& game, State& state) {
    const Tick tick = state.globals.tick;
    std::erase_if(state.drops, [&](const Drop& drop) { return tick - drop.dropped_at >= kDropLife; });
    for (Drop& drop : state.drops) drop.at = drop_position(drop, tick, game.map.bounds());
    const Box box = Box::around(state.hero.at, kHeroHalfSide);
    const auto collected =
        std::erase_if(state.drops, [&](const Drop& drop) { return box.contains(drop.at); });
    state.globals.earn(game.settings.coin_value * static_cast<std::int64_t>(collected));
}

void run_attack(State& state, const Attack& attack, AttackShape shape, Hp per_second, Slow slow) {
    if (state.globals.tick > attack.until) return;
    const Tick elapsed = kAttackDuration - (attack.until - state.globals.tick) - kOneTick;
    const Hp share{even_share(per_second.raw / 2, kAttackDuration.raw, elapsed.raw)};
    for (Enemy& enemy : state.enemies) {
        if (alive(enemy) && shape.area(attack).contains(enemy.at)) hurt(state.globals, enemy, share, slow);
    }
}

void run_hero(const Game& game, State& state) {
    Hero& hero = state.hero;
    const Tick tick = state.globals.tick;
    if (tick > hero.flash.until && tick > hero.impact.until) {
        Length stride = game.hero.speed * kOneTick;
        if (hero.move_x != 0 && hero.move_y != 0) stride = {isqrt(square(stride) / 2)};
        hero.at = game.map.bounds().clamp(hero.at + Point{stride * hero.move_x, stride * hero.move_y});
        if (hero.move_y != 0) hero.facing = hero.move_y < 0 ? Direction::up : Direction::down;
        if (hero.move_x != 0) hero.facing = hero.move_x < 0 ? Direction::left : Direction::right;
    }
    run_attack(state, hero.flash, kFlashShape, game.hero.flash_damage, {});
    run_attack(state, hero.impact, kImpactShape, game.hero.impact_damage, kStandardSlow);
    const Hp refill{
        even_share(kFullMana.raw, game.hero.mana_refill.raw, (tick - hero.mana_spent_at).raw - 1)};
    hero.mana = std::min(kFullMana, hero.mana + refill);
}

}  // namespace

State new_game(const Game& game, std::uint64_t seed) {
    State state;
    state.globals.home_hp = game.settings.home_hp;
    state.globals.coins = game.settings.start_coins;
    state.globals.wave_due = game.waves[0].countdown;
    state.globals.set_generator(Pcg32::seeded(seed));
    state.hero.at = {kHalfTile * game.map.width, kHalfTile * game.map.height};
    state.hero.mana = kFullMana;
    for (std::size_t kind = 0; kind < game.towers.size(); ++kind)
        state.upgrades.push_back({static_cast<TowerKindId>(kind), 0});
    return state;
}

void add_enemy(const Game& game, State& state, EnemyKindId kind, std::int64_t point, Length walked,
               Tick as_of) {
    Enemy enemy{.id = state.globals.next_id(),
                .kind = kind,
                .hp = game.kind(kind).hp,
                .point = point,
                .walked = walked};
    enemy.at = position(game, enemy);
    if (game.kind(kind).heals()) enemy.heal_at = as_of + game.kind(kind).heal_interval;
    state.enemies.push_back(enemy);
    ++state.globals.spawned;
}

void step(const Game& game, State& state) {
    if (state.globals.outcome != Outcome::running || state.globals.tick == kMaxTick) return;
    state.globals.tick += kOneTick;
    run_waves(game, state);
    move_enemies(game, state);
    heal(game, state);
    leak(game, state);
    fly_bullets(game, state);
    fire_towers(game, state);
    update_drops(game, state);
    run_hero(game, state);
    std::erase_if(state.enemies, [](const Enemy& enemy) { return !alive(enemy); });
    if (state.globals.home_hp == Hp{}) state.globals.outcome = Outcome::lost;
}

}  // namespace redoubt::plain
