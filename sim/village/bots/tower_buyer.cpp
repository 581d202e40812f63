#include "sim/village/bots/tower_buyer.hpp"

#include <algorithm>

#include "sim/village/rules/apply.hpp"

namespace redoubt {
namespace {

/// The power of the strongest level of any kind.
constexpr std::int64_t kFullPower = 1 << 16;

/// The coverage at which a tower is taken to be busy half of the time. More of it is worth ever less.
constexpr std::int64_t kHalfBusy = kAllTraffic * 32;

/// With this many towers, a kind appeals half as much: slows do not stack, and like towers overkill together.
constexpr std::int64_t kManyOfAKind = 8;

/// It waits for a better buy only if that is within so many dropped coins.
constexpr std::int64_t kDropsWorthWaiting = 4;

/// A bullet's effect as a percentage of its bare damage: splash hits neighbours, and a slow helps all towers.
std::int64_t effect_percent(const BulletKind& bullet) {
    const std::int64_t splash = std::min(bullet.splash[0], kTile * 5) * 75 / kTile;
    const Length held_back = std::min(bullet.slow[0] * bullet.slow_duration[0], kTile * 2);
    return 100 + splash + held_back * 150 / kTile;
}

std::int64_t value_for_coins(std::int64_t gain, Coins cost) { return gain * 1024 / (cost.raw + 1); }

/// An upgrade of that kind. Where towers grow one by one, any tower is raised, or becomes that kind.
std::optional<Command> random_upgrade(const World& world, TowerKindId kind, Pcg32& random) {
    const Game& game = *world.game;
    if (game.settings.upgrades == UpgradeRule::kind) {
        const bool can_rise = world.towers.level(kind) < game.kind(kind).max_level;
        return can_rise ? std::optional(command::upgrade(kind)) : std::nullopt;
    }
    if (world.towers.all().empty()) return std::nullopt;
    const Tower tower = random.pick(world.towers.all());
    if (game.price_to_become(tower.kind, kind)) return command::become(tower.x, tower.y, kind);
    const bool can_rise = tower.level < game.kind(tower.kind).max_level;
    return can_rise ? std::optional(command::upgrade(tower.x, tower.y)) : std::nullopt;
}

}  // namespace

TowerBuyer::TowerBuyer(const Game& game, std::uint64_t seed, Bias bias)
    : coverage_(game, mix(seed, 0), bias.spot_error_percent),
      upgrade_percent_(bias.upgrade_percent),
      power_(game.towers.size()) {
    // Damage past the hp of the toughest enemy is wasted.
    Hp useful{};
    for (const EnemyKind& kind : game.enemies) useful = std::max(useful, kind.hp);
    std::int64_t strongest = 0;
    for (std::size_t i = 0; i < power_.size(); ++i) {
        const TowerKind& kind = game.towers[i];
        const std::int64_t taste = misjudged_percent(mix(seed, 1), i, bias.kind_error_percent);
        for (int level = 0; level < kTowerLevels; ++level) {
            const Hp damage = std::min(kind.damage[level], useful);
            power_[i][level] =
                ceil_div(damage.raw * effect_percent(kind.bullet) * taste / 100, kind.interval[level].raw);
            strongest = std::max(strongest, power_[i][level]);
        }
    }
    if (strongest == 0) return;
    for (auto& levels : power_) {
        for (std::int64_t& power : levels) power = ceil_div(power * kFullPower, strongest);
    }
}

std::optional<Command> TowerBuyer::next_purchase(const World& world) {
    const Coins purse = world.globals.coins;
    // No coin drops until there is a tower, so the first one cannot wait.
    const bool can_wait = !world.towers.all().empty();
    const Coins budget = can_wait ? purse + world.game->settings.coin_value * kDropsWorthWaiting : purse;

    std::optional<Offer> best;
    std::int64_t best_value = -1;
    for (const Upgrade& upgrade : world.towers.upgrades()) {
        const std::int64_t built = std::ranges::count(counted_towers(world), upgrade.kind, &Tower::kind);
        for (const auto& offer :
             {new_tower(world, upgrade.kind, budget), upgrades(world, upgrade.kind, budget)}) {
            if (!offer) continue;
            const Coins shortfall = std::max(offer->cost - purse, Coins{});
            const std::int64_t value =
                value_for_coins(offer->gain, offer->cost + shortfall) * kManyOfAKind / (kManyOfAKind + built);
            if (value <= best_value) continue;
            best = offer;
            best_value = value;
        }
    }
    if (!best || best->cost > purse || check(world, best->command) != Refusal::none) return std::nullopt;
    return best->command;
}

std::int64_t TowerBuyer::worth(const Game& game, TowerKindId kind, std::int64_t level, int x, int y) {
    const std::int64_t covered = coverage_.at(x, y, game.kind(kind).range[level]);
    return power_[static_cast<std::size_t>(kind)][level] * ceil_div(covered * kHalfBusy, covered + kHalfBusy);
}

std::optional<TowerBuyer::Offer> TowerBuyer::new_tower(const World& world, TowerKindId kind, Coins budget) {
    const Game& game = *world.game;
    const std::int64_t level = world.towers.level(kind);
    const Coins cost = game.kind(kind).cost[level];
    if (cost > budget || world.towers.all().size() >= kMostTowers) return std::nullopt;

    const std::span<const TileIndex> spots = coverage_.best_spots(game.kind(kind).range[level]);
    const auto spot =
        std::ranges::find_if(spots, [&](TileIndex tile) { return !world.towers.is_taken(tile); });
    if (spot == spots.end()) return std::nullopt;
    const int x = game.map.x_of(*spot);
    const int y = game.map.y_of(*spot);
    const std::int64_t gain = worth(game, kind, level, x, y);
    if (gain == 0) return std::nullopt;
    return Offer{command::place(kind, x, y), cost, gain};
}

// Every level within the budget is weighed, since the way to a good one can lead through worse ones.
std::optional<TowerBuyer::Offer> TowerBuyer::upgrades(const World& world, TowerKindId kind, Coins budget) {
    const Game& game = *world.game;
    const auto total_worth = [&](std::int64_t level) {
        std::int64_t total = 0;
        for (const Tower& tower : counted_towers(world)) {
            if (tower.kind == kind) total += worth(game, kind, level, tower.x, tower.y);
        }
        return total;
    };

    std::optional<Offer> best;
    std::optional<std::int64_t> present;
    Coins cost{};
    for (std::int64_t level = world.towers.level(kind); level < kTowerLevels - 1; ++level) {
        cost += game.kind(kind).upgrade_cost[level];
        if (cost > budget) break;
        if (!present) present = total_worth(level);
        const std::int64_t gain = (total_worth(level + 1) - *present) * upgrade_percent_ / 100;
        if (gain > 0 && (!best || value_for_coins(gain, cost) > value_for_coins(best->gain, best->cost)))
            best = {command::upgrade(kind), cost, gain};
    }
    return best;
}

std::span<const Tower> counted_towers(const World& world) {
    const std::span<const Tower> all = world.towers.all();
    return all.first(std::min(all.size(), TowerBuyer::kMostTowers));
}

std::optional<Command> random_purchase(const World& world, Coverage& coverage, std::size_t spots,
                                       Pcg32 random) {
    const Game& game = *world.game;
    if (game.towers.empty()) return std::nullopt;
    const auto kind = static_cast<TowerKindId>(random.below(static_cast<std::uint32_t>(game.towers.size())));
    const std::int64_t level = world.towers.level(kind);
    if (random.below(3) == 0) return random_upgrade(world, kind, random);

    std::optional<Command> tower;
    std::uint32_t passed_over = random.below(static_cast<std::uint32_t>(spots));
    for (const TileIndex tile : coverage.best_spots(game.kind(kind).range[level])) {
        if (world.towers.is_taken(tile)) continue;
        tower = command::place(kind, game.map.x_of(tile), game.map.y_of(tile));
        if (passed_over-- == 0) break;
    }
    return tower;
}

}  // namespace redoubt
