#pragma once

#include "sim/village/rules/state.hpp"
#include "sim/village/rules/units.hpp"

// The numbers of the rules that no game file changes.
namespace redoubt {

/// How far a bullet flies, unless twice its tower's range is more.
inline constexpr Length kBulletReach = kTile * 32;

inline constexpr Tick kDropFlight = kSecond * 3 / 4;
inline constexpr Tick kDropLife = kSecond * 10;

inline constexpr Length kHeroHalfSide = kTile;
inline constexpr Hp kFullMana = kOneHp * 100;
inline constexpr Tick kAttackDuration = kSecond / 2;

/// The rectangle of an attack, which starts at the edge of the hero's box.
struct AttackShape {
    Length reach;
    Length width;

    constexpr Box area(const Attack& attack) const {
        const Point near = moved(attack.from, attack.facing, kHeroHalfSide);
        const Point across = is_horizontal(attack.facing) ? Point{{}, width / 2} : Point{width / 2, {}};
        return Box::spanning(near - across, moved(near, attack.facing, reach) + across);
    }
};

inline constexpr AttackShape kFlashShape{kTile * 300 / 48, kTile * 68 / 48};
inline constexpr AttackShape kImpactShape{kTile * 60 / 48, kTile * 140 / 48};

}  // namespace redoubt
