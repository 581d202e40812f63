#include "sim/village/bots/firepower.hpp"

#include <algorithm>
#include <array>

#include "sim/village/rules/hit.hpp"

namespace redoubt {
namespace {

constexpr std::int64_t kLethal = Firepower::kLethal;

/// The unit in which hits and their victims are counted.
constexpr std::int64_t kOnce = 256;

// More than these changes no choice, and within them nothing overflows.
constexpr std::int64_t kMostVictims = 32 * kOnce;
constexpr std::int64_t kMostOverkill = 1024 * kLethal;
constexpr Length kMostCovered = kTile * 256;
constexpr Tick kLongestStay = kSecond * 600;

/// Slows and stuns give the other towers at most so much more time, and half of that if they hold an enemy
/// back by this length.
constexpr std::int64_t kMostDelayPercent = 60;
constexpr Length kUsualKillZone = kTile * 7;

/// A wave takes about so many times as long to pass a tower as to set out, since its enemies differ in speed
/// and route, and some are slowed.
constexpr std::int64_t kStringingOut = 3;

/// A shot that misses its target in a crowd often hits another.
constexpr std::int64_t kLeastAccuracyPercent = 35;

/// The share of an enemy that some damage takes, less what the last hit is likely to waste.
std::int64_t useful_share(Hp damage, Hp hp) {
    const std::int64_t share = ceil_div(std::min(damage, hp).raw * kLethal, hp.raw);
    return ceil_div(share * 4 * kLethal, 4 * kLethal + share);
}

/// How long an effect adds, if the next shot may come before it has worn off.
Tick fresh_time(Tick duration, Tick until_replaced) {
    return std::min({duration, (duration + until_replaced) / 2, kLongestStay});
}

Firepower effect_of_hit(const Game& game, const Hit& hit, const EnemyGroup& group) {
    const EnemyKind& enemy = game.kind(group.kind);
    const BulletKind& bullet = hit.tower->bullet;
    const Tick interval = hit.tower->interval[hit.level];

    Hit critical = hit;
    critical.damage = scaled_damage(hit.damage, bullet.crit_factor[hit.level]);
    const std::int64_t usual = useful_share(damage_to(game, group.kind, hit), group.hp);
    const std::int64_t extra = useful_share(damage_to(game, group.kind, critical), group.hp) - usual;

    const Tick poisoned =
        fresh_time(bullet.poison_duration[hit.level], interval * bullet.poison_stacks[hit.level]);
    const Slow slow = slow_on(enemy, hit);
    return {usual + extra * bullet.crit_chance[hit.level].raw / kCertain.raw,
            useful_share(poison_on(game, group.kind, hit) * poisoned.raw / kSecond.raw, group.hp),
            std::min(std::min(slow.amount, enemy.speed) * fresh_time(slow.duration, interval) +
                         enemy.speed * std::min(stun_on(enemy, hit), interval),
                     kMostCovered)};
}

/// Straight and lobbed shots go to where the enemy stood, so they miss one that is fast, small or far.
std::int64_t accuracy_percent(const TowerKind& tower, std::int64_t level, const EnemyKind& enemy) {
    const BulletKind& bullet = tower.bullet;
    if (bullet.flight != Flight::straight && bullet.flight != Flight::lobbed) return 100;
    const Length margin = bullet.flight == Flight::lobbed ? std::max(enemy.half_side(), bullet.splash[level])
                                                          : enemy.half_side() * 3 / 2;
    const Length usual_distance = tower.range[level] * 3 / 4;
    const Length walked = usual_distance * enemy.speed.raw / bullet.speed[level].raw;
    return walked <= margin ? 100 : std::max(margin * 100 / walked, kLeastAccuracyPercent);
}

/// How many enemies a shot hits, by its splash, its pulse and its chain.
std::int64_t victims_of(const TowerKind& tower, std::int64_t level, Length gap) {
    const BulletKind& bullet = tower.bullet;
    if (bullet.flight == Flight::pulse) return kOnce + tower.range[level] * 2 * kOnce / gap;
    std::int64_t victims = kOnce + bullet.splash[level] * 2 * kOnce / gap;
    const Length reach = bullet.chain_range[level];
    std::int64_t jump = kOnce;
    for (int i = 0; i < bullet.chain[level] && victims < kMostVictims; ++i) {
        jump = jump * bullet.chain_factor[level].raw / kOneWhole.raw;
        if (gap > reach) jump = reach * jump / (gap * 2);
        victims += jump;
    }
    return victims;
}

}  // namespace

std::int64_t Firepower::strength() const {
    // Doses replace one another and slows do not stack, so more of either is worth ever less.
    const std::int64_t dealt = damage + poison * 3 * kLethal / (3 * kLethal + poison);
    return dealt +
           dealt * (held_back * (kOnce * kMostDelayPercent / 100) / (held_back + kUsualKillZone)) / kOnce;
}

Defence& Defence::operator+=(const Defence& other) {
    for (std::size_t i = 0; i < against.size(); ++i) {
        against[i].damage += other.against[i].damage;
        against[i].poison += other.against[i].poison;
        against[i].held_back += other.against[i].held_back;
    }
    return *this;
}

Defence& Defence::operator-=(const Defence& other) {
    for (std::size_t i = 0; i < against.size(); ++i) {
        against[i].damage -= other.against[i].damage;
        against[i].poison -= other.against[i].poison;
        against[i].held_back -= other.against[i].held_back;
    }
    return *this;
}

Appraiser::Appraiser(const Game& game, Outlook outlook, std::uint64_t seed, int error_percent)
    : game_(&game), outlook_(std::move(outlook)), seed_(seed), error_percent_(error_percent) {}

const std::vector<Appraiser::Shot>& Appraiser::shots_of(TowerKindId id, std::int64_t level) {
    const auto [known, is_new] = shots_.try_emplace({id, level}, outlook_.groups.size());
    if (!is_new) return known->second;
    const TowerKind& tower = game_->kind(id);
    const std::int64_t taste = misjudged_percent(seed_, static_cast<std::uint64_t>(id), error_percent_);
    for (std::size_t i = 0; i < outlook_.groups.size(); ++i) {
        const EnemyGroup& group = outlook_.groups[i];
        const EnemyKind& enemy = game_->kind(group.kind);
        if (!tower.reaches(enemy)) continue;
        const Firepower full = effect_of_hit(*game_, {tower.damage[level], &tower, level}, group);
        const std::int64_t percent = ceil_div(accuracy_percent(tower, level, enemy) * taste, 100);
        const Length gap = std::max(enemy.speed * group.gap, kTile / 16);
        known->second[i] = {{ceil_div(full.damage * percent, 100), ceil_div(full.poison * percent, 100),
                             full.held_back * percent / 100},
                            std::min({victims_of(tower, level, gap), group.company * kOnce, kMostVictims})};
    }
    return known->second;
}

Defence Appraiser::defence_of(const Tower& tower, Lanes& lanes) {
    const TowerKind& kind = game_->kind(tower.kind);
    const std::vector<Shot>& shots = shots_of(tower.kind, tower.level);
    const std::vector<EnemyGroup>& groups = outlook_.groups;
    std::array<Length, Lanes::kMost> covered{};
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
        covered[lane] =
            std::min(lanes.covered(lane, tower.x, tower.y, kind.range[tower.level]), kMostCovered);
    const auto is_shot_at = [&](std::size_t i) {
        return shots[i].victims > 0 && covered[groups[i].lane] > Length{};
    };

    const std::int64_t interval = kind.interval[tower.level].raw;
    Defence defence = no_defence();
    for (std::size_t first = 0, end = 0; first < groups.size(); first = end) {
        Hp load{};
        for (; end < groups.size() && groups[end].wave == groups[first].wave; ++end) {
            if (is_shot_at(end)) load += groups[end].hp * groups[end].count;
        }
        for (std::size_t i = first; i < end; ++i) {
            if (!is_shot_at(i)) continue;
            // What comes of a split has only the rest of the road to walk.
            const EnemyGroup& group = groups[i];
            const Length road = covered[group.lane] * 2 / (2 + group.splits);
            const std::int64_t stay =
                std::min(road.raw / game_->kind(group.kind).speed.raw, kLongestStay.raw);
            // An enemy alone gets every shot. In a crowd the shots are shared out by hp.
            const std::int64_t alone = ceil_div((stay + 1) * kOnce, interval);
            const std::int64_t shared =
                ceil_div((group.span.raw * kStringingOut + stay + 1) * shots[i].victims, interval);
            const std::int64_t hits = std::min(alone, ceil_div(shared * group.hp.raw, load.raw));
            const Firepower& each = shots[i].each;
            defence.against[i] = {std::min(ceil_div(each.damage * hits, kOnce), kMostOverkill),
                                  std::min(ceil_div(each.poison * hits, kOnce), kMostOverkill),
                                  std::min(each.held_back * hits / kOnce, road * 2)};
        }
    }
    return defence;
}

std::int64_t Appraiser::risk(const Defence& defence) const {
    constexpr std::int64_t kScale = kLethal << 16;
    // Without this, an enemy that nothing hurts would be an infinite risk.
    constexpr std::int64_t kHeadStart = kLethal / 5;
    std::int64_t risk = 0;
    for (std::size_t i = 0; i < outlook_.groups.size(); ++i) {
        const std::int64_t weakness = kScale / (defence.against[i].strength() + kHeadStart);
        risk += outlook_.groups[i].weight * weakness * weakness;
    }
    return risk;
}

std::int64_t Appraiser::readiness_percent(const Defence& defence, std::int64_t wave) const {
    std::int64_t least = kMostOverkill;
    for (std::size_t i = 0; i < outlook_.groups.size() && outlook_.groups[i].wave <= wave; ++i)
        least = std::min(least, defence.against[i].strength());
    return least * 100 / kLethal;
}

}  // namespace redoubt
