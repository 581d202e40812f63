#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/gfx/colour.hpp"
#include "sim/village/rules/units.hpp"

// Which sheets show each thing, and how their frames are laid out and timed. This holds for every skin.
namespace redoubt {

/// The way that each of four rows faces.
using Facings = std::array<Direction, 4>;

constexpr int row_of(const Facings& rows, Direction facing) {
    return static_cast<int>(std::ranges::find(rows, facing) - rows.begin()) % 4;
}

/// The time of a frame, unless a look says otherwise.
inline constexpr Tick kFramePeriod = kSecond / 10;

/// Laid over an enemy's frames to make those of a hit, unless a skin has its own.
inline constexpr Colour kHitWash = rgb(0xffffff).faded(200);

/// An enemy's sheet has a row of steps for each facing.
struct EnemyLook {
    std::string sheet;
    std::string hit_sheet;  ///< With the same grid, for just after a hit.
    Facings rows;
    int frames;
    Tick period;
    Colour mark;  ///< Stands for it where tiles are too small for sprites.
};

/// A tower's sheet has four rows at rest, then four of firing.
struct TowerLook {
    static constexpr int kIdleFrames = 2;
    static constexpr Tick kPeriod = kSecond / 5;

    std::string sheet;
    std::string bullet_sheet;
    Facings rows;
    int firing_frames;
    bool bullet_turns;  ///< Whether its bullet, drawn pointing right, is turned to its heading.
    Colour mark;
};

/// The looks of kinds, by canonical name. Every name has one.
EnemyLook enemy_look(std::string_view kind);
TowerLook tower_look(std::string_view kind);

/// The sheet "player" has four rows at rest, then four of attacking.
inline constexpr Facings kHeroRows{Direction::down, Direction::up, Direction::left, Direction::right};
inline constexpr int kHeroIdleFrames = 4;
inline constexpr int kHeroAttackFrames = 2;

/// The sheet of an attack, such as "effect_flash_up". Each frame fills the attack's rectangle.
std::string attack_sheet(std::string_view attack, Direction facing);
inline constexpr int kAttackFrames = 5;

/// The frame for step `n` of an attack: two of the sheets run backwards.
constexpr int attack_frame(Direction facing, int n) {
    return facing == Direction::down || facing == Direction::left ? kAttackFrames - 1 - n : n;
}

}  // namespace redoubt
