#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/interface/view.hpp"
#include "sim/village/content/numbers.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/rules/game.hpp"

// The one table of the keys in config.json and level.json. It drives the reading and writing of those files,
// `--set`, and the game that a replay embeds; schema_test.cpp holds the JSON schemas to it. To add a key,
// give its struct in game.hpp a field, and that struct's list here a line, which ends with the default:
//
//     key(enemy.bounty, {"bounty", "", "Coins paid for a kill", optional, kReward, 0});
namespace redoubt {

struct Key {
    enum class Presence : std::uint8_t {
        /// Replays and the files that we write lack it while it has its default. Every new key is optional,
        /// so that the replays which exist stay as they are.
        optional,
        written,     ///< They always have it, and a replay without it is damaged.
        expected,    ///< The same, and a config without it gets a warning.
        of_healers,  ///< The same, but only an enemy that heals gets the warning.
    };

    std::string_view name;
    std::string_view alias;    ///< Another spelling, if there is one.
    std::string_view meaning;  ///< What an editor shows.
    Presence presence;
    NumberType type{};               ///< Of a key that holds numbers.
    double default_number = 0;       ///< Likewise, as people write it.
    std::string_view replay_name{};  ///< What a replay calls it, if that is not `name`.

    std::string_view name_in_replay() const { return replay_name.empty() ? name : replay_name; }
};

/// Stands for the value of `rules.ignore`, which says how to read a game and is no part of one.
struct IgnoreList {};

/// A level.json that is an object, and not just the array of its waves.
struct LevelObject {
    std::vector<Wave> waves{};
};

namespace keys {

using enum Key::Presence;
using enum NumberType::Rule;

inline constexpr NumberType kDuration{duration, kScale<Tick>, kMaxTick.raw, " seconds"};
inline constexpr NumberType kWait{rounded, kScale<Millionths>, kMaxSpawnInterval.raw, " seconds"};
inline constexpr NumberType kFactor{rounded, kScale<Millionths>, kMaxSpawnGapFactor.raw};
inline constexpr NumberType kHealth{positive, kScale<Hp>, kMaxHp.raw, " hp"};
// Damage rounds up and healing down, so that hits which add up to an enemy's or home's hp take all of it.
inline constexpr NumberType kDamage{up, kScale<Hp>, kMaxHp.raw, " hp"};
inline constexpr NumberType kHealing{down, kScale<Hp>, kMaxHp.raw, " hp"};
// An attack of the hero deals a part of its damage a second, and that part must lose no fraction either.
inline constexpr NumberType kDamageRate{up, kScale<Hp>, kMaxHp.raw, " hp", 0, kSecond / kAttackDuration};
inline constexpr NumberType kSpeed{positive, kScale<Speed>, kMaxSpeed.raw, " tiles a second", 0.01};
inline constexpr NumberType kSpeedLoss{rounded, kScale<Speed>, kMaxSpeed.raw, " tiles a second"};
inline constexpr NumberType kRange{rounded, kScale<Length>, kMaxRange.raw, " tiles"};
inline constexpr NumberType kHealRange{reach, kScale<Length>, kMaxRange.raw, " tiles"};
inline constexpr NumberType kRatio{chance, kScale<Chance>, kCertain.raw};
inline constexpr NumberType kPrice{down, {}, kMaxAmount, " coins"};
inline constexpr NumberType kReward{rounded, {}, kMaxAmount, " coins"};
inline constexpr NumberType kPixels{whole, {}, kMaxPictureSide, " pixels"};
inline constexpr NumberType kSpawnPoint{whole, {}, INT32_MAX};

/// A Part, const or not.
template <class T, class Part>
concept Is = std::same_as<std::remove_const_t<T>, Part>;

/// Each of these calls `key(field, Key)` for the keys of one sort of object, in the order of writing.
void for_each_key(Is<Game> auto& game, auto&& key) {
    key(game.window, {"basic", "window", "The title and size of the game's window", written});
    key(game.settings, {"rules", "", "Settings that only Redoubt reads", written});
    key(game.hero, {"player", "player_dragon", "The hero", written});
    key(game.towers, {"tower", "towers", "Each key defines a kind of tower", written});
    key(game.enemies, {"enemy", "enemies", "Each key defines a kind of enemy", written});
}

void for_each_key(Is<Window> auto& window, auto&& key) {
    key(window.title, {"window_title", "title", "The game's title", written});
    key(window.width,
        {"window_width", "width", "The width of the window, in pixels", written, kPixels, 1280});
    key(window.height,
        {"window_height", "height", "The height of the window, in pixels", written, kPixels, 720});
}

void for_each_key(Is<Settings> auto& rules, auto&& key) {
    key(rules.start_coins, {"start_coins", "", "Coins at the start", written, kReward, 100});
    key(rules.home_hp, {"home_hp", "", "Home's hp at the start", written, kHealth, 10});
    key(rules.coin_value, {"coin_value", "", "What a dropped coin is worth", written, kReward, 10});
    key(rules.spawn_gap_factor,
        {"spawn_gap_factor", "", "Multiplies every wait between the enemies of a wave", written, kFactor, 2});
    IgnoreList ignore;  // NOLINT(misc-const-correctness): some callers assign to each field.
    key(ignore, {"ignore", "", "Keys and towers that Redoubt does not simulate, and may ignore", optional});
}

void for_each_key(Is<HeroKind> auto& hero, auto&& key) {
    key(hero.speed, {"speed", "", "The hero's speed, in tiles per second", expected, kSpeed, 3});
    key(hero.flash_interval, {"normal_attack_interval", "skill_00_cooldown",
                              "Seconds from one flash to the next", expected, kDuration, 0.5});
    key(hero.flash_damage, {"normal_attack_damage", "skill_00_damage",
                            "Damage per second of the 0.5 s flash attack", expected, kDamageRate, 0});
    key(hero.mana_refill, {"skill_interval", "skill_01_cooldown",
                           "Seconds for mana to refill for the next impact", expected, kDuration, 10});
    key(hero.impact_damage, {"skill_damage", "skill_01_damage",
                             "Damage per second of the 0.5 s impact attack", expected, kDamageRate, 1});
}

void for_each_key(Is<TowerKind> auto& tower, auto&& key) {
    key(tower.interval, {"interval", "cooldown", "Seconds between shots, by level", expected, kDuration, 1});
    key(tower.damage, {"damage", "", "Damage per hit, by level", expected, kDamage, 25});
    key(tower.range, {"view_range", "fire_radius", "Range in tiles, by level", expected, kRange, 5});
    key(tower.cost, {"cost", "build_cost", "The price of building one, by level", expected, kPrice, 50});
    key(tower.upgrade_cost,
        {"upgrade_cost", "", "The price of each upgrade, by level", expected, kPrice, 75});
    key(tower.bullet,
        {"bullet", "", "What it shoots; only archer, axeman and gunner have one by default", written});
}

/// A replay has these among the keys of their tower, so no two of those may have one name there.
void for_each_key(Is<BulletKind> auto& bullet, auto&& key) {
    key(bullet.speed, {"speed", "", "Speed in tiles per second: by default 6, and 5 for the axeman", written,
                       kSpeed, 0, "bullet_speed"});
    key(bullet.splash, {"splash", "", "Radius of the damage in tiles: by default 0, and 2 for the gunner",
                        written, kRange, 0});
    key(bullet.slow.amount,
        {"slow", "", "Slows its target by this many tiles per second: by default 0, and 0.5 for the axeman",
         written, kSpeedLoss, 0});
    key(bullet.slow.duration, {"slow_seconds", "", "Seconds that the slow lasts: by default 1", written,
                               kDuration, 1, "slow_ticks"});
}

void for_each_key(Is<EnemyKind> auto& enemy, auto&& key) {
    key(enemy.hp, {"hp", "health", "Its hp, which healing cannot exceed", expected, kHealth, 100});
    key(enemy.speed, {"speed", "", "Speed in tiles per second", expected, kSpeed, 1});
    key(enemy.damage, {"damage", "", "Hp that home loses when it is reached", expected, kDamage, 1});
    key(enemy.drop_chance,
        {"reward_ratio", "coin_ratio", "The chance of a coin when a bullet kills it", expected, kRatio, 0.5});
    key(enemy.heal_interval,
        {"recover_interval", "skill_recover_cooldown", "Seconds between heals", of_healers, kDuration, 10});
    key(enemy.heal_range,
        {"recover_range", "skill_recover_radius", "Its healing range in tiles; negative if it does not heal",
         of_healers, kHealRange, -1});
    key(enemy.heal_amount,
        {"recover_intensity", "skill_recover_intensity", "Hp restored by a heal", of_healers, kHealing, 25});
}

void for_each_key(Is<LevelObject> auto& level, auto&& key) {
    key(level.waves, {"waves", "wave_list", "The waves, in order", written});
}

void for_each_key(Is<Wave> auto& wave, auto&& key) {
    key(wave.reward, {"rewards", "coin_rewards", "Coins paid when the wave ends", written, kReward, 0});
    key(wave.countdown,
        {"interval", "wave_interval", "Seconds of countdown before the wave", written, kDuration, 0});
    key(wave.entries, {"spawn_list", "spawn_event_list", "The entries, one for each enemy", written});
}

/// A replay has the values of these as a bare array, which resolved_game.cpp reads one by one.
void for_each_key(Is<WaveEntry> auto& entry, auto&& key) {
    key(entry.interval,
        {"interval", "event_interval",
         "Seconds to wait before this enemy, multiplied by spawn_gap_factor unless it is the first", written,
         kWait, 0});
    key(entry.point,
        {"point", "spawn_point", "The number of its spawn point on the map", written, kSpawnPoint, 1});
    key(entry.enemy, {"enemy", "enemy_type", "The name of an enemy in the config", written});
}

}  // namespace keys

using keys::for_each_key;

}  // namespace redoubt
