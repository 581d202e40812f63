#include <algorithm>

#include <fmt/format.h>

#include "sim/village/rules/hit.hpp"
#include "sim/village/tools/balance/lone_tower.hpp"
#include "sim/village/tools/balance/model.hpp"
#include "sim/village/tools/balance/sent_enemies.hpp"

namespace redoubt::balance {
namespace {

/// Towers within the first factor of each other are even, and beyond the second clearly apart.
constexpr double kEven = 1.05;
constexpr double kApart = 1.15;

/// A tower that deals this share of the hp within its reach has run out of enemies, and cannot show what it
/// is worth.
constexpr double kSated = 0.8;

/// The hp of the listed waves that a tower could take by itself, with that of what it splits them into.
double hp_within_reach(const Game& game, const TowerKind& tower) {
    double sum = 0;
    for_each_sent(game, [&](const SentEnemies& sent) {
        if (!tower.reaches(game.kind(sent.kind))) return false;
        sum += sent.hp;
        return true;
    });
    return sum;
}

/// A kind of tower with the results of its trial.
struct TriedTower {
    const Game& game;
    std::size_t index;
    const TowerTrial& trial;
    bool is_shortcut;  ///< It is the cheapest way to another kind.
    const TowerKind& kind = game.towers[index];
    double hp = hp_within_reach(game, kind);

    double damage(int level) const { return trial.levels[level].damage; }
    bool is_sated(int level) const { return hp > 0 && damage(level) >= kSated * hp; }

    /// A free tower is taken to cost one coin.
    double cost(int level) const {
        return static_cast<double>(std::max<std::int64_t>(1, trial.levels[level].cost));
    }
    double value(int level) const { return damage(level) / cost(level); }
};

/// Whether a shot slows or stuns some enemy that the level sends more, or for longer, than another shot does.
bool hinders_more(const Game& game, std::span<const EnemyAnswers> answers, const Hit& hit, const Hit& other) {
    return std::ranges::any_of(game.enemies, [&](const EnemyKind& enemy) {
        if (!hit.reaches(enemy) || std::ranges::count(answers, enemy.name, &EnemyAnswers::enemy) == 0)
            return false;
        const Slow own = slow_on(enemy, hit);
        const Slow others = other.reaches(enemy) ? slow_on(enemy, other) : Slow{};
        return (own.amount > Speed{} && (others.amount < own.amount || others.duration < own.duration)) ||
               stun_on(enemy, hit) > (other.reaches(enemy) ? stun_on(enemy, other) : Tick{});
    });
}

Hit shot_of(const TriedTower& tower, int level) {
    return {.tower = &tower.kind, .level = std::min(level, tower.kind.max_level)};
}

/// Whether there is a reason to build a tower rather than the other, whatever each deals to the whole level.
bool earns_its_place(const TriedTower& tower, const TriedTower& other,
                     std::span<const EnemyAnswers> answers) {
    // A slow or a stun that the other lacks is one, short of ten times the price.
    for (int level = 0; level <= tower.kind.max_level && tower.cost(0) < 10 * other.cost(0); ++level) {
        if (hinders_more(tower.game, answers, shot_of(tower, level), shot_of(other, level))) return true;
    }
    // The first rules have no counters.
    if (!tower.game.mechanics.is_extended) return false;
    return tower.is_shortcut || std::ranges::any_of(answers, [&](const EnemyAnswers& row) {
               const Answer& own = row.towers[tower.index];
               return own.damage_per_coin > kApart * row.towers[other.index].damage_per_coin;
           });
}

/// The most damage per coin that `better` gives to a player who would have paid for that level of `worse`. It
/// is negative if that player cannot afford it.
double rival_value(const TriedTower& better, const TriedTower& worse, int level) {
    // A whole kind is at one level, but single towers can be bought at any.
    const bool is_free_choice = better.game.settings.upgrades == UpgradeRule::tower;
    const int same = std::min(level, better.kind.max_level);
    double most = -1;
    for (int rival = is_free_choice ? 0 : same; rival <= (is_free_choice ? better.kind.max_level : same);
         ++rival) {
        // A lower price is a reason to build it, unless it is only a little lower and buys far less.
        if (better.cost(rival) <= worse.cost(level) ||
            (better.cost(rival) <= 1.5 * worse.cost(level) && better.value(rival) >= 3 * worse.value(level)))
            most = std::max(most, better.value(rival));
    }
    return most;
}

/// By how much `better` leads, in words, if it always deals more for its price.
std::optional<std::string> dominance(const TriedTower& better, const TriedTower& worse) {
    double better_sum = 0;
    double worse_sum = 0;
    for (int level = 0; level <= worse.kind.max_level; ++level) {
        if (worse.is_sated(level)) continue;
        const double value = rival_value(better, worse, level);
        if (value * kEven < worse.value(level)) return std::nullopt;
        better_sum += value;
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
    const BulletKind& bullet = kind.bullet;
    const auto falls = [&](const auto&... numbers) { return ((numbers[level] < numbers[level - 1]) || ...); };
    if (falls(bullet.splash)) return "its splash shrinks";
    if (falls(bullet.poison, bullet.poison_duration, bullet.poison_stacks)) return "its poison is weaker";
    if (falls(bullet.chain, bullet.chain_range, bullet.chain_factor)) return "its chain is weaker";
    if (falls(bullet.crit_chance, bullet.crit_factor)) return "its critical hits are weaker";
    if (bullet.travels() && falls(bullet.speed)) return "its shots fly more slowly";
    const bool can_miss = bullet.flight == Flight::straight || bullet.flight == Flight::lobbed;
    if (can_miss && kind.range[level] > kind.range[level - 1])
        return "with its longer range, enemies move away before its shots land";
    return {};
}

/// What is worse at a level than at the one below, in words.
std::optional<std::string> harm_of(const TriedTower& tower, int level) {
    const double before = tower.damage(level - 1);
    const double after = tower.damage(level);
    const std::string_view cause = blame(tower.kind, level);
    if (after * kEven < before && !cause.empty())
        return fmt::format("cuts its total damage from {:.0f} to {:.0f} hp: {}", before, after, cause);
    // An upgrade of one tower makes no other dearer, and may well buy less than a second tower: it needs no
    // tile.
    if (tower.game.settings.upgrades == UpgradeRule::tower) return std::nullopt;
    const bool is_dearer = tower.cost(level) > tower.cost(level - 1) && !tower.is_sated(level);
    if (!is_dearer || tower.value(level) * kApart >= tower.value(level - 1)) return std::nullopt;
    return fmt::format(
        "cuts a new tower's damage per coin from {:.1f} to {:.1f}: its price rises from {} to {}",
        tower.value(level - 1), tower.value(level), tower.trial.levels[level - 1].cost,
        tower.trial.levels[level].cost);
}

}  // namespace

std::vector<Finding> judge_towers(const Game& game, std::span<const TowerTrial> trials,
                                  std::span<const EnemyAnswers> answers) {
    const auto is_harmless = [](const TowerTrial& trial) {
        return std::ranges::max(trial.levels, {}, &TowerLevel::damage).damage == 0;
    };
    if (!answers.empty() && std::ranges::all_of(trials, is_harmless))
        return {{"no-damage",
                 "no tower hurts any enemy: none can be built within range of a road, or all are harmless"}};

    const TowerPrices prices(game);
    std::vector<TriedTower> towers;
    towers.reserve(trials.size());
    for (std::size_t i = 0; i < trials.size(); ++i)
        towers.push_back({game, i, trials[i], prices.is_shortcut(static_cast<TowerKindId>(i))});
    std::vector<Finding> findings;
    for (const TriedTower& tower : towers) {
        const std::string& name = tower.kind.name;
        for (const TriedTower& other : towers) {
            const std::optional<std::string> lead = &other == &tower ? std::nullopt : dominance(other, tower);
            if (!lead || earns_its_place(tower, other, answers)) continue;
            findings.push_back({"dominated",
                                fmt::format("{} is never the best buy: {} {}", name, other.kind.name, *lead),
                                0, name});
            break;
        }
        for (int level = 1; level <= tower.kind.max_level; ++level) {
            const std::optional<std::string> harm = harm_of(tower, level);
            if (!harm || hinders_more(game, answers, shot_of(tower, level), shot_of(tower, level - 1)))
                continue;
            findings.push_back({"worse-upgrade",
                                fmt::format("upgrading {} to level {} {}", name, level, *harm), 0, name,
                                level});
        }
    }
    return findings;
}

}  // namespace redoubt::balance
