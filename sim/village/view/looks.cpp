#include "sim/village/view/looks.hpp"

#include "sim/village/view/art.hpp"

namespace redoubt {
namespace {

constexpr Facings kRightThenLeft{Direction::down, Direction::up, Direction::right, Direction::left};
constexpr Facings kLeftThenRight{Direction::down, Direction::up, Direction::left, Direction::right};
constexpr Facings kUpLast{Direction::down, Direction::left, Direction::right, Direction::up};

constexpr Tick kStepPeriod = kSecond * 15 / 100;

}  // namespace

EnemyLook enemy_look(std::string_view kind) {
    const std::string name(kind);
    const std::string sheet = "enemy_" + name;
    const std::string hit = sheet + "_sketch";
    if (kind == "slime") return {sheet, hit, kRightThenLeft, 6, kFramePeriod, rgb(0xff4f9a)};
    if (kind == "king_slime") return {sheet, hit, kUpLast, 6, kFramePeriod, rgb(0x8430c0)};
    if (kind == "skeleton") return {sheet, hit, kRightThenLeft, 5, kStepPeriod, rgb(0xffffff)};
    if (kind == "goblin") return {sheet, hit, kRightThenLeft, 5, kStepPeriod, rgb(0x14602c)};
    if (kind == "goblin_priest") return {sheet, hit, kRightThenLeft, 5, kStepPeriod, rgb(0xd8201c)};
    // With prefixes of their own, no kind's name can spell another's sheet.
    return {"other_enemy_" + name, "other_sketch_" + name, kRightThenLeft, 5,
            kStepPeriod,           generated_colour(kind)};
}

TowerLook tower_look(std::string_view kind) {
    const std::string name(kind);
    const std::string sheet = "tower_" + name;
    if (kind == "archer") return {sheet, "bullet_arrow", kLeftThenRight, 3, true, rgb(0x1f48c8)};
    if (kind == "axeman") return {sheet, "bullet_axe", kRightThenLeft, 3, false, rgb(0xf2801d)};
    if (kind == "gunner") return {sheet, "bullet_shell", kRightThenLeft, 4, false, rgb(0x2e222f)};
    return {"other_tower_" + name, "other_bullet_" + name, kRightThenLeft, 3, true, generated_colour(kind)};
}

std::string attack_sheet(std::string_view attack, Direction facing) {
    constexpr std::array<std::string_view, 5> kEndings{"", "_up", "_down", "_left", "_right"};
    return std::string("effect_").append(attack).append(kEndings[static_cast<std::size_t>(facing)]);
}

}  // namespace redoubt
