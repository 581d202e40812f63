#include "sim/village/skin/layouts.hpp"

#include <algorithm>

#include "sim/village/content/names.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/tileset.hpp"
#include "sim/village/view/view.hpp"

namespace redoubt {
namespace {

using enum SkinPicture::Form;

constexpr Size square(int side) { return {side, side}; }

constexpr Size kSmall = square(kTilePixels);
constexpr Size kLarge = square(2 * kTilePixels);

SkinPicture named(const std::string& name, SkinPicture::Form form, Size cells, Size frame) {
    return {name, name, form, cells, frame};
}

void add_enemy(std::vector<SkinPicture>& layouts, const std::string& kind) {
    const EnemyLook look = enemy_look(kind);
    const std::string stem = "enemy_" + kind;
    const bool is_known = stem == look.sheet;
    const SkinPicture::Form form = is_known ? grid : any_columns;
    const Size cells{is_known ? look.frames : 1, 4};
    layouts.push_back({stem, look.sheet, form, cells, kSmall, look.hit_sheet});
    layouts.push_back({stem + "_sketch", look.hit_sheet, form, cells, kSmall});
}

void add_tower(std::vector<SkinPicture>& layouts, const std::string& kind) {
    const TowerLook look = tower_look(kind);
    const std::string stem = "tower_" + kind;
    if (stem == look.sheet) {
        layouts.push_back(named(stem, grid, {look.firing_frames, 8}, kSmall));
        layouts.push_back(named(look.bullet_sheet, grid, kind == "axeman" ? Size{4, 2} : Size{2, 1}, kSmall));
    } else {
        layouts.push_back({stem, look.sheet, any_columns, {TowerLook::kIdleFrames, 8}, kSmall});
        layouts.push_back({"bullet_" + kind, look.bullet_sheet, any_columns, {1, 1}, kSmall});
    }
}

void add_attack(std::vector<SkinPicture>& layouts, std::string_view attack, const AttackShape& shape) {
    const int reach = floor_tiles(shape.reach * kTilePixels + kHalfTile);
    const int width = floor_tiles(shape.width * kTilePixels + kHalfTile);
    for (const Direction facing : kHeroRows) {
        const std::string name = attack_sheet(attack, facing);
        layouts.push_back(is_horizontal(facing) ? named(name, grid, {1, kAttackFrames}, {reach, width})
                                                : named(name, grid, {kAttackFrames, 1}, {width, reach}));
    }
}

}  // namespace

Game standard_kinds() {
    Game game;
    for (const std::string_view name : kStandardEnemies) game.enemies.push_back({.name = std::string(name)});
    for (const std::string_view name : kStandardTowers) game.towers.push_back({.name = std::string(name)});
    game.towers.back().bullet.splash = kTile;
    return game;
}

std::vector<SkinPicture> layouts_for(const Game& game) {
    constexpr Size kOne{1, 1};
    std::vector<SkinPicture> layouts{
        named("tileset", any_rows, {kTilesetColumns, 1}, kSmall),
        named("player", grid, {kHeroIdleFrames, 8}, kLarge),
        named("home", icon, kOne, kSmall),
        named("coin", icon, kOne, square(16)),
        named("ui_heart", icon, kOne, square(32)),
        named("ui_coin", icon, kOne, square(32)),
        named("ui_home_avatar", icon, kOne, square(78)),
        named("ui_player_avatar", icon, kOne, square(65)),
        named("ui_select_cursor", icon, kOne, kSmall),
        named("ui_game_over_bar", banner, kOne, {1282, 209}),
        named("ui_win_text", banner, kOne, {646, 215}),
        named("ui_loss_text", banner, kOne, {646, 215}),
    };
    if (std::ranges::any_of(game.towers, [](const TowerKind& kind) {
            return std::ranges::max(kind.bullet.splash) > Length{};
        }))
        layouts.push_back(named("effect_explode", grid, {5, 1}, kLarge));
    add_attack(layouts, "flash", kFlashShape);
    add_attack(layouts, "impact", kImpactShape);
    for (const EnemyKind& kind : game.enemies) add_enemy(layouts, kind.name);
    for (const TowerKind& kind : game.towers) add_tower(layouts, kind.name);
    return layouts;
}

}  // namespace redoubt
