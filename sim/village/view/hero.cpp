#include "sim/village/rules/constants.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

/// An attack shows from the tick of its command to the last in which it deals damage.
bool shows(const Attack& attack, Tick now) { return attack.facing != Direction::none && now <= attack.until; }

void draw_attack(const Stage& stage, std::string_view name, const AttackShape& shape, const Attack& attack,
                 Tick now) {
    if (!shows(attack, now)) return;
    const std::int64_t step = (now - (attack.until - kAttackDuration)) * kAttackFrames / kAttackDuration;
    const int frame =
        attack_frame(attack.facing, static_cast<int>(std::clamp<std::int64_t>(step, 0, kAttackFrames - 1)));
    stage.stretch(stage.skin[attack_sheet(name, attack.facing)].frames[frame],
                  stage.camera.to_picture(shape.area(attack)));
}

}  // namespace

void draw_attacks(const Stage& stage, const Scene& scene) {
    draw_attack(stage, "flash", kFlashShape, scene.state.hero.flash, scene.now());
    draw_attack(stage, "impact", kImpactShape, scene.state.hero.impact, scene.now());
}

void draw_hero(const Stage& stage, const Scene& scene) {
    const Hero& hero = scene.state.hero;
    const bool attacking = shows(hero.flash, scene.now()) || shows(hero.impact, scene.now());
    const auto column =
        static_cast<int>(scene.now() / kFramePeriod % (attacking ? kHeroAttackFrames : kHeroIdleFrames));
    const Sheet& sheet = stage.skin["player"];
    stage.put(sheet, sheet.at(column, row_of(kHeroRows, hero.facing) + (attacking ? 4 : 0)), hero.at);
}

}  // namespace redoubt
