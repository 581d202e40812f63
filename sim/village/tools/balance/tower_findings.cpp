#include <algorithm>

#include <fmt/format.h>

#include "sim/village/tools/balance/model.hpp"

namespace redoubt::balance {
namespace {

/// Towers within the first factor of each other are even, and beyond the second clearly apart.
constexpr double kEven = 1.05;
constexpr double kApart = 1.15;

/// A tower that deals this share of the level's hp has run out of enemies, and cannot show what it is worth.
constexpr double kSated = 0.8;

/// A kind of tower with the results of its trial.
struct TriedTower {
    const TowerKind& kind;
    const TowerTrial& trial;

    double damage(int level) const { return trial.levels[level].damage; }

    /// A free tower is taken to cost one coin.
    double cost(int level) const {
        return static_cast<double>(std::max<std::int64_t>(1, kind.cost[level].raw));
    }
    double value(int level) const { return damage(level) / cost(level); }
};

double hp_of_level(const Game& game) {
    double sum = 0;
    for (const Wave& wave : game.waves) {
        for (const WaveEntry& entry : wave.entries) sum += to_number(game.kind(entry.enemy).hp);
    }
    return sum;
}

/// A slow that the other lacks is a reason to build a tower, short of ten times the price.
bool earns_its_place_by_slowing(const TriedTower& tower, const TriedTower& other) {
    const Slow own{tower.kind.bullet.slow[0], tower.kind.bullet.slow_duration[0]};
    const Slow others{other.kind.bullet.slow[0], other.kind.bullet.slow_duration[0]};
    return own.amount > Speed{} && (others.amount < own.amount || others.duration < own.duration) &&
           tower.cost(0) < 10 * other.cost(0);
}

/// By how much `better` leads, in words, if there is never a reason to build `worse` instead.
std::optional<std::string> dominance(const TriedTower& better, const TriedTower& worse, double level_hp) {
    if (earns_its_place_by_slowing(worse, better)) return std::nullopt;
    double better_sum = 0;
    double worse_sum = 0;
    for (int level = 0; level < kTowerLevels; ++level) {
        if (worse.damage(level) >= kSated * level_hp) continue;
        // A lower price is a reason to build it, unless it is only a little lower and buys far less.
        const bool is_affordable =
            better.cost(level) <= worse.cost(level) ||
            (better.cost(level) <= 1.5 * worse.cost(level) && better.value(level) >= 3 * worse.value(level));
        if (!is_affordable || better.value(level) * kEven < worse.value(level)) return std::nullopt;
        better_sum += better.value(level);
        worse_sum += worse.value(level);
    }
    if (better_sum <= worse_sum * kApart) return std::nullopt;
    return worse_sum > 0 ? fmt::format("deals {:.1f} times the damage per coin", better_sum / worse_sum)
                         : "deals damage, while this tower deals none";
}

/// Why a level may deal less than the one below.
std::string_view blame(const TowerKind& kind, int level) {
    if (kind.damage[level] < kind.damage[level - 1]) return "its damage per shot falls";
    if (kind.interval[level] > kind.interval[level - 1]) return "it reloads more slowly";
    if (kind.range[level] < kind.range[level - 1]) return "its range shrinks";
    if (kind.range[level] > kind.range[level - 1])
        return "with its longer range, enemies move away before its shots land";
    return {};
}

/// What is worse at a level than at the one below, in words.
std::optional<std::string> harm_of(const TriedTower& tower, int level, double level_hp) {
    const double before = tower.damage(level - 1);
    const double after = tower.damage(level);
    const std::string_view cause = blame(tower.kind, level);
    if (after * kEven < before && !cause.empty())
        return fmt::format("cuts its total damage from {:.0f} to {:.0f} hp: {}", before, after, cause);
    const bool is_dearer = tower.cost(level) > tower.cost(level - 1) && after < kSated * level_hp;
    if (!is_dearer || tower.value(level) * kApart >= tower.value(level - 1)) return std::nullopt;
    return fmt::format(
        "cuts a new tower's damage per coin from {:.1f} to {:.1f}: its price rises from {} to {}",
        tower.value(level - 1), tower.value(level), tower.kind.cost[level - 1].raw,
        tower.kind.cost[level].raw);
}

}  // namespace

std::vector<Finding> judge_towers(const Game& game, std::span<const TowerTrial> trials) {
    const double level_hp = hp_of_level(game);
    const auto is_harmless = [](const TowerTrial& trial) {
        return std::ranges::max(trial.levels, {}, &TowerLevel::damage).damage == 0;
    };
    if (level_hp > 0 && std::ranges::all_of(trials, is_harmless))
        return {{"no-damage",
                 "no tower hurts any enemy: none can be built within range of a road, or all are harmless"}};

    std::vector<Finding> findings;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        const TriedTower tower{game.towers[i], trials[i]};
        const std::string& name = tower.kind.name;
        for (std::size_t other = 0; other < trials.size(); ++other) {
            const std::optional<std::string> lead =
                dominance({game.towers[other], trials[other]}, tower, level_hp);
            if (!lead) continue;
            findings.push_back(
                {"dominated",
                 fmt::format("{} is never the best buy: {} {}", name, game.towers[other].name, *lead), 0,
                 name});
            break;
        }
        for (int level = 1; level < kTowerLevels; ++level) {
            if (const std::optional<std::string> harm = harm_of(tower, level, level_hp))
                findings.push_back({"worse-upgrade",
                                    fmt::format("upgrading {} to level {} {}", name, level, *harm), 0, name,
                                    level});
        }
    }
    return findings;
}

}  // namespace redoubt::balance
