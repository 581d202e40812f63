#pragma once

#include <span>

#include "sim/village/rules/world.hpp"

// The parts of a step, in their order. They find `world.tick()` already advanced.
namespace redoubt {

void run_waves(World& world);

/// Whether `run_waves` has anything to do.
inline bool waves_have_due(const World& world) {
    const Globals& globals = world.globals;
    return globals.wave_due == Globals::kNothingDue ? world.enemies.size() == 0
                                                    : globals.tick >= globals.wave_due;
}

/// Moves the enemies, then has them heal and leak.
void walk_enemies(World& world);
void heal(World& world, std::span<Enemies::Healer> healers);

void fly_bullets(World& world);
void fire_towers(World& world);
void collect_coins(World& world);
void run_hero(World& world);

/// Whether `run_hero` has anything to do. It must cover every case of that function.
inline bool is_busy(const Hero& hero, Tick tick) {
    return hero.move_x != 0 || hero.move_y != 0 || hero.mana < kFullMana || tick <= hero.flash.until ||
           tick <= hero.impact.until;
}

// What the systems and the commands ask of each other.

/// Starts the countdown of a wave, from 1.
void start_wave(World& world, std::int64_t number);

/// Adds enemies over the first half of a route, as they stand at the end of tick `as_of`.
void spawn_enemies(World& world, EnemyKindId kind, const SpawnPoint& spawn, std::int64_t count, Tick as_of);

/// Draws for the coin that a bullet's kill may drop.
void maybe_drop_coin(World& world, const Enemy& killed);

inline Event enemy_event(EventType type, const Enemy& enemy, Tick tick) {
    return {tick, type, enemy.id, static_cast<std::uint8_t>(enemy.kind), enemy.at};
}

}  // namespace redoubt
