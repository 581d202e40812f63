#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/village/rules/units.hpp"

// The kinds of enemy, tower and hero that a config defines. `derive_tables` fills the fields marked as
// derived.
namespace redoubt {

/// Takes `amount` off an enemy's speed for a time.
struct Slow {
    Speed amount;
    Tick duration;

    bool operator==(const Slow&) const = default;
};

/// The slow of the axeman and of the hero's impact.
inline constexpr Slow kStandardSlow{tiles_per_second(1, 2), kSecond};

enum class StatusEffect : std::uint8_t { slow, stun, poison };

constexpr std::array<std::string_view, 3> names_of(StatusEffect /*any*/) {
    return {"slow", "stun", "poison"};
}

/// What an enemy leaves where it is killed.
struct Split {
    std::string enemy{};
    std::int32_t count = 2;
    EnemyKindId kind{};  ///< Derived from `enemy`.

    bool operator==(const Split&) const = default;
};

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
    Coins bounty{};
    Millionths armor{};                          ///< What it means is up to `Settings::armor`.
    std::map<std::string, Millionths> resist{};  ///< By type of damage.
    bool is_flying = false;
    std::vector<StatusEffect> immune{};  ///< Sorted.
    std::optional<Split> split{};
    Length size = kTile;

    bool heals() const { return heal_range >= Length{}; }
    bool is_immune_to(StatusEffect effect) const { return std::ranges::find(immune, effect) != immune.end(); }
    Length half_side() const { return size / 2; }
    bool operator==(const EnemyKind&) const = default;
};

inline constexpr int kTowerLevels = 10;

/// A number for each level of a tower, which is mostly the same for all.
template <class T>
struct ByLevel : std::array<T, kTowerLevels> {
    constexpr ByLevel(T all = {}) : std::array<T, kTowerLevels>{} { this->fill(all); }

    /// Whether it is above zero at any level.
    bool is_set() const { return std::ranges::max(*this) > T{}; }
};

enum class Flight : std::uint8_t { straight, homing, instant, lobbed, pulse };

constexpr std::array<std::string_view, 5> names_of(Flight /*any*/) {
    return {"straight", "homing", "instant", "lobbed", "pulse"};
}

struct BulletKind {
    ByLevel<Speed> speed{};
    ByLevel<Length> splash{};  ///< Zero if it hurts only the enemy that it strikes.
    ByLevel<Speed> slow{};
    ByLevel<Tick> slow_duration = kSecond;
    Flight flight = Flight::straight;
    ByLevel<std::int32_t> chain{};
    ByLevel<Length> chain_range = kTile * 2;
    ByLevel<Millionths> chain_factor = kOneWhole;
    ByLevel<Millionths> slow_percent{};
    ByLevel<Tick> stun_duration{};
    ByLevel<Hp> poison{};  ///< A second.
    ByLevel<Tick> poison_duration = kSecond;
    ByLevel<std::int32_t> poison_stacks = 1;
    ByLevel<Chance> crit_chance{};
    ByLevel<Millionths> crit_factor = kOneWhole * 2;

    /// Whether there is a bullet in the air, rather than a hit in the step that fires.
    bool travels() const { return flight != Flight::instant && flight != Flight::pulse; }
    bool slows(std::int64_t level) const {
        return slow[level] > Speed{} || slow_percent[level] > Millionths{};
    }
    bool operator==(const BulletKind&) const = default;
};

/// Which enemies a tower can aim at and hurt.
enum class Hits : std::uint8_t { both, ground, air };

constexpr std::array<std::string_view, 3> names_of(Hits /*any*/) { return {"both", "ground", "air"}; }

struct TowerKind {
    std::string name{};
    std::array<Tick, kTowerLevels> interval{};
    std::array<Hp, kTowerLevels> damage{};
    std::array<Length, kTowerLevels> range{};
    std::array<Coins, kTowerLevels> cost{};
    std::array<Coins, kTowerLevels - 1> upgrade_cost{};
    BulletKind bullet{};
    Targeting target = Targeting::first;
    bool keeps_target = false;
    Hits hits = Hits::both;
    std::string damage_type{};
    std::int32_t max_level = kTowerLevels - 1;
    std::map<std::string, Coins> becomes{};  ///< By the name of the other kind.

    /// Derived: by kind of enemy, its resistance to this tower's damage. Empty if none has any.
    std::vector<Millionths> resisted{};

    bool reaches(const EnemyKind& enemy) const {
        return hits == Hits::both || enemy.is_flying == (hits == Hits::air);
    }
    bool operator==(const TowerKind&) const = default;
};

struct HeroKind {
    Speed speed{};
    Tick flash_interval = kOneTick;
    Hp flash_damage{};  ///< A second.
    Tick mana_refill = kOneTick;
    Hp impact_damage{};  ///< A second.
    bool exists = true;

    bool operator==(const HeroKind&) const = default;
};

}  // namespace redoubt
