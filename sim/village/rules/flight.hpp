#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "sim/village/rules/constants.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

// The arithmetic of things in the air, down to its rounding. The step and its plain model share it.
namespace redoubt {

/// The bullet that a tower fires at `target` in step `tick`.
inline Bullet launch(Id id, const Tower& tower, const TowerKind& kind, Point target, Tick tick) {
    const Point aim = target - tower.centre();
    const std::int64_t distance = std::max<std::int64_t>(1, isqrt(squared_length(aim)));
    const std::int64_t speed = kind.bullet.speed.raw;
    const Length reach = std::max(kBulletReach, kind.range[tower.level] * 2);
    return {.id = id,
            .kind = tower.kind,
            .at = tower.centre(),
            .step = {aim.x * speed / distance, aim.y * speed / distance},
            .damage = kind.damage[tower.level],
            .spent_at = tick + Tick{ceil_div(reach.raw, speed)}};
}

/// A moment within a step, from 0 to kWholeStep.
using StepPart = std::int64_t;
inline constexpr StepPart kWholeStep = 65536;

/// Where a bullet is at a moment of its next step.
constexpr Point position_within_step(const Bullet& bullet, StepPart part) {
    return bullet.at + Point{bullet.step.x * part / kWholeStep, bullet.step.y * part / kWholeStep};
}

/// A box around the centres of all enemies that a bullet's next step may touch.
constexpr Box danger_zone(const Bullet& bullet) {
    return Box::spanning(bullet.at, bullet.at + bullet.step).grown(kEnemyHalfSide);
}

/// When in its next step a bullet first touches the box of an enemy within its danger zone, if it does.
constexpr std::optional<StepPart> first_touch(const Bullet& bullet, Point enemy) {
    StepPart enters = 0;
    StepPart leaves = kWholeStep;
    const auto narrow_to_axis = [&](Length gap, Length step) {
        if (step == Length{}) return;
        const StepPart one_side = (gap - kEnemyHalfSide) * kWholeStep / step;
        const StepPart other_side = (gap + kEnemyHalfSide) * kWholeStep / step;
        enters = std::max(enters, std::min(one_side, other_side));
        leaves = std::min(leaves, std::max(one_side, other_side));
    };
    narrow_to_axis(enemy.x - bullet.at.x, bullet.step.x);
    narrow_to_axis(enemy.y - bullet.at.y, bullet.step.y);
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

/// No drop gets further than this from where it began, along either axis.
inline constexpr Length kDropDrift = kTile * 3 / 2;

/// Where a drop is at `tick`: it jumps at 2 tiles/s sideways and 3 up, falls at 10.2 tiles/s², then rests.
constexpr Point drop_position(const Drop& drop, Tick tick, const Box& map) {
    const std::int64_t age = std::min(tick - drop.dropped_at, kDropFlight).raw;
    const std::int64_t second = kSecond.raw;
    const Length sideways = kTile * 2 * age / second;
    const Length rise = kTile * 3 * age / second;
    const Length fall = kTile * 102 * age * age / (10 * second * second) / 2;
    return map.clamp(moved(drop.from, drop.side, sideways) + Point{{}, fall - rise});
}

}  // namespace redoubt
