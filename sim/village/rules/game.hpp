#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/village/rules/limits.hpp"
#include "sim/village/rules/map.hpp"
#include "sim/village/rules/routes.hpp"
#include "sim/village/rules/units.hpp"

namespace redoubt {

/// Takes `amount` off an enemy's speed for a time.
struct Slow {
    Speed amount;
    Tick duration;

    bool operator==(const Slow&) const = default;
};

/// The slow of the axeman and of the hero's impact.
inline constexpr Slow kStandardSlow{tiles_per_second(1, 2), kSecond};

struct EnemyKind {
    /// The `heal_range` of a kind that does not heal.
    static constexpr Length kNoHealing = -kTile;

    std::string name{};
    Hp hp{};
    Speed speed{};
    Hp damage{};  ///< To home, when it leaks.
    Chance drop_chance{};
    Tick heal_interval = kOneTick;
    Length heal_range = kNoHealing;
    Hp heal_amount{};

    bool heals() const { return heal_range >= Length{}; }
    bool operator==(const EnemyKind&) const = default;
};

struct BulletKind {
    Speed speed{};
    Length splash{};         ///< Zero if it hurts only the enemy that it strikes.
    Slow slow{{}, kSecond};  ///< With an amount of zero if it does not slow.

    bool operator==(const BulletKind&) const = default;
};

inline constexpr int kTowerLevels = 10;

struct TowerKind {
    std::string name{};
    std::array<Tick, kTowerLevels> interval{};
    std::array<Hp, kTowerLevels> damage{};
    std::array<Length, kTowerLevels> range{};
    std::array<Coins, kTowerLevels> cost{};
    std::array<Coins, kTowerLevels - 1> upgrade_cost{};
    BulletKind bullet{};

    bool operator==(const TowerKind&) const = default;
};

struct HeroKind {
    Speed speed{};
    Tick flash_interval = kOneTick;
    Hp flash_damage{};  ///< A second.
    Tick mana_refill = kOneTick;
    Hp impact_damage{};  ///< A second.

    bool operator==(const HeroKind&) const = default;
};

/// The `rules` section of a config.
struct Settings {
    Coins start_coins{100};
    Hp home_hp = kOneHp * 10;
    Coins coin_value{10};
    Millionths spawn_gap_factor = kOneWhole * 2;

    bool operator==(const Settings&) const = default;
};

/// The `basic` section of a config. It affects pictures only.
struct Window {
    std::string title{};
    int width = 1280;
    int height = 720;

    bool operator==(const Window&) const = default;
};

struct WaveEntry {
    Millionths interval;  ///< The seconds before it, as the level gives them. See `Game::wait_before`.
    std::int32_t point;
    EnemyKindId enemy;

    bool operator==(const WaveEntry&) const = default;
};

struct Wave {
    Coins reward{};
    Tick countdown = kOneTick;
    std::vector<WaveEntry> entries{};

    bool operator==(const Wave&) const = default;
};

/// All that a play needs besides a seed and commands: in integers, within the limits, and never changing.
/// Every duration is at least one tick, and there is at least one wave.
struct Game {
    Map map{};
    Routes routes{};                   ///< Those of `map`, which has no RouteFault.
    std::vector<EnemyKind> enemies{};  ///< Sorted by name, so that the order in a file changes no hash.
    std::vector<TowerKind> towers{};   ///< Likewise.
    HeroKind hero{};
    Settings settings{};
    Window window{};
    std::vector<Wave> waves{};

    /// No file sets this. Tests lower it, to reach the limit in a small world.
    std::size_t max_alive = kMaxAlive;

    const EnemyKind& kind(EnemyKindId id) const { return enemies[static_cast<std::size_t>(id)]; }
    const TowerKind& kind(TowerKindId id) const { return towers[static_cast<std::size_t>(id)]; }

    /// The wait before a wave's entry, rounded: its interval, times the gap factor unless it is the first.
    Tick wait_before(const Wave& wave, std::size_t entry) const;

    bool operator==(const Game&) const = default;
};

inline Tick Game::wait_before(const Wave& wave, std::size_t entry) const {
    const Millionths factor = entry == 0 ? kOneWhole : settings.spawn_gap_factor;
    // The product only just fits, so whole seconds and the rest become ticks separately.
    constexpr std::int64_t kUnitsPerSecond = kOneWhole.raw * kOneWhole.raw;
    const std::int64_t wait = wave.entries[entry].interval.raw * factor.raw;
    const Tick rest{round_div(wait % kUnitsPerSecond * kSecond.raw, kUnitsPerSecond)};
    return std::max(kOneTick, kSecond * (wait / kUnitsPerSecond) + rest);
}

}  // namespace redoubt
