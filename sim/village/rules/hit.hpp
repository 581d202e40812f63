#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

// What a hit does to an enemy, down to its rounding. The step and its plain model share it.
namespace redoubt {

/// One shot of a tower, or one step of an attack of the hero, before it meets any enemy's defences.
struct Hit {
    Hp damage{};  ///< After any critical factor.
    const TowerKind* tower = nullptr;
    std::int64_t level = 0;

    // An attack of the hero is one hit, which is dealt out over its steps.
    Slow hero_slow{};
    std::int64_t parts = 1;
    std::int64_t part = 0;

    bool reaches(const EnemyKind& enemy) const { return tower == nullptr || tower->reaches(enemy); }

    /// Whether it can slow, stun or poison.
    bool has_effects() const {
        if (tower == nullptr) return hero_slow.amount > Speed{};
        const BulletKind& bullet = tower->bullet;
        return bullet.slows(level) || bullet.stun_duration[level] > Tick{} || bullet.poison[level] > Hp{};
    }

    /// What it takes from an enemy that has no defences.
    Hp bare_damage() const { return parts == 1 ? damage : Hp{even_share(damage.raw, parts, part)}; }
};

/// Damage after a factor of at most 101. Like all damage it stays within kMaxHp, and is rounded up, so that
/// hits which add up to an enemy's hp take all of it.
inline Hp scaled_damage(Hp damage, Millionths factor) {
    return std::min(Hp{ceil_div(damage.raw * factor.raw, kOneWhole.raw)}, kMaxHp);
}

/// The hit of a tower that fires, for which it draws if it can be critical.
inline Hit fired_hit(const TowerKind& kind, std::int64_t level, Globals& globals) {
    const Chance chance = kind.bullet.crit_chance[level];
    const bool is_critical = chance > Chance{} && Chance{globals.draw(kCertain.raw)} < chance;
    const Hp damage = kind.damage[level];
    return {is_critical ? scaled_damage(damage, kind.bullet.crit_factor[level]) : damage, &kind, level};
}

enum class Armor : bool { ignored, counts };

/// All damage passes through here: it is multiplied by one less the resistance, and loses the armour.
inline Hp after_defences(const Game& game, EnemyKindId kind, Hp damage, const TowerKind* tower, Armor armor) {
    if (tower != nullptr && !tower->resisted.empty())
        damage = scaled_damage(damage, kOneWhole - tower->resisted[static_cast<std::size_t>(kind)]);
    const Millionths amount = game.kind(kind).armor;
    if (armor == Armor::ignored || amount == Millionths{}) return damage;

    const ArmorRule rule = game.settings.armor;
    const Hp left = rule == ArmorRule::subtract
                        ? damage - kOneHp * amount.raw / kOneWhole.raw
                        : scaled_damage(damage, kOneWhole - amount / (rule == ArmorRule::percent ? 100 : 1));
    return std::max(left, scaled_damage(damage, game.settings.min_damage));
}

inline Hp damage_to(const Game& game, EnemyKindId kind, Hit hit) {
    hit.damage = after_defences(game, kind, hit.damage, hit.tower, Armor::counts);
    return hit.bare_damage();
}

/// Each of these three gives zero if the hit has no such effect on that kind.
inline Slow slow_on(const EnemyKind& enemy, const Hit& hit) {
    if (enemy.is_immune_to(StatusEffect::slow)) return {};
    if (hit.tower == nullptr) return hit.hero_slow;
    const BulletKind& bullet = hit.tower->bullet;
    return {std::max(bullet.slow[hit.level], scaled(enemy.speed, bullet.slow_percent[hit.level] / 100)),
            bullet.slow_duration[hit.level]};
}

inline Tick stun_on(const EnemyKind& enemy, const Hit& hit) {
    return hit.tower == nullptr || enemy.is_immune_to(StatusEffect::stun)
               ? Tick{}
               : hit.tower->bullet.stun_duration[hit.level];
}

/// In hp a second.
inline Hp poison_on(const Game& game, EnemyKindId kind, const Hit& hit) {
    if (hit.tower == nullptr || game.kind(kind).is_immune_to(StatusEffect::poison)) return {};
    return after_defences(game, kind, hit.tower->bullet.poison[hit.level], hit.tower, Armor::ignored);
}

/// What a poison that began at tick `from` takes in a later step.
inline Hp poison_share(Hp per_second, Tick from, Tick tick) {
    return {even_share(per_second.raw, kSecond.raw, (tick - from - kOneTick).raw)};
}

}  // namespace redoubt
