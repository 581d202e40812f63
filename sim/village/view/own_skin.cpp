#include "sim/village/view/own_skin.hpp"

#include <algorithm>

#include "core/gfx/font.hpp"
#include "core/gfx/transform.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/figures.hpp"
#include "sim/village/view/flames.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/poses.hpp"

namespace redoubt {
namespace {

/// One row of frames, each anchored at its middle.
Sheet strip(std::vector<Image> frames) {
    const Spot middle = frames.front().bounds().centre();
    const auto columns = static_cast<int>(frames.size());
    return {std::move(frames), columns, middle};
}

Sheet outlined_strip(std::vector<Image> frames) {
    std::ranges::transform(frames, frames.begin(), outlined);
    return strip(std::move(frames));
}

/// Things that stand on a tile, each with an outline and a shadow.
Sheet standing_strip(std::vector<Image> poses) {
    const Size size{poses.front().width() + 4, poses.front().height() + 4};
    const int ground = size.height - 2;
    const Image shadow = shadow_frame(size, {size.width - 1, 6}, ground - 2);
    for (Image& pose : poses) {
        Image frame = shadow;
        stand(frame, outlined(pose), ground);
        pose = std::move(frame);
    }
    Sheet sheet = strip(std::move(poses));
    sheet.anchor.y = std::max(sheet.anchor.y, ground - kArtPixels / 2);
    return sheet;
}

Sheet round_effect(Image (*paint)(int, int), int side) {
    std::vector<Image> frames(kFlameSteps);
    for (int step = 0; step < kFlameSteps; ++step) frames[step] = paint(side, step);
    return strip(std::move(frames));
}

void add_attack_sheets(Skin& skin, std::string_view attack, const AttackShape& shape,
                       Image (*paint)(Size, int)) {
    static_assert(kAttackFrames == kFlameSteps);
    const Size size{floor_tiles(shape.reach * kArtPixels + kHalfTile),
                    floor_tiles(shape.width * kArtPixels + kHalfTile)};
    std::vector<Image> steps(kFlameSteps);
    for (int step = 0; step < kFlameSteps; ++step) steps[step] = paint(size, step);

    for (const Direction facing : kHeroRows) {
        Sheet sheet{std::vector<Image>(kAttackFrames), is_horizontal(facing) ? 1 : kAttackFrames};
        for (int step = 0; step < kAttackFrames; ++step) {
            Image frame =
                facing == Direction::left || facing == Direction::up ? mirrored(steps[step]) : steps[step];
            sheet.frames[attack_frame(facing, step)] =
                is_horizontal(facing) ? std::move(frame) : transposed(frame);
        }
        skin.set(attack_sheet(attack, facing), std::move(sheet));
    }
}

/// The rows of a banner, which is its text and a margin.
constexpr int kBannerHeight = 24;

/// A column of the dark band behind a banner's text, which is stretched across the picture.
Image band() {
    return painted({1, kBannerHeight}, [](int /*x*/, int y) {
        return y == 0 || y == kBannerHeight - 1 ? rgb(0xd6a560) : kInk.faded(165);
    });
}

/// Bold capitals at twice their size.
Image headline(std::string_view text, Colour colour) {
    const Image line = text_image(text, colour);
    const Image large = scaled(line, {2 * line.width(), 2 * line.height()});
    Image bold({large.width() + 1, kBannerHeight - 2});
    for (const int x : {0, 1}) paste(bold, large, {x, bold.height() / 2 - kCapitalHeight});
    return outlined(bold);
}

/// Marks the four corners of a tile, and leaves the rest to be seen.
Image brackets(Colour colour) {
    constexpr int kSide = kArtPixels - 2;
    return outlined(painted({kSide, kSide}, [&](int x, int y) {
        const int dx = std::min(x, kSide - 1 - x);
        const int dy = std::min(y, kSide - 1 - y);
        return std::min(dx, dy) == 0 && std::max(dx, dy) < 4 ? colour : Colour{};
    }));
}

Sheet level_plates(std::vector<Image> digits) {
    for (Image& digit : digits) {
        Image plate(digit.bounds().grown(1).size(), kInk);
        paste(plate, digit, {1, 1});
        digit = std::move(plate);
    }
    Sheet sheet = strip(std::move(digits));
    sheet.pixels_per_tile = 24;
    return sheet;
}

}  // namespace

Skin own_skin(const Game& game) {
    const Art art = *parse_art(embedded_art());
    Skin skin;
    for (const EnemyKind& kind : game.enemies) add_enemy_sheets(skin, art, kind.name);
    for (const TowerKind& kind : game.towers) add_tower_sheets(skin, art, kind.name);
    skin.set("player", hero_sheet(art));

    for (const char* name : {"tree", "bush", "rock", "building", "spawn", "home"}) {
        skin.set(name, standing_strip(art.at(name)));
    }
    for (const char* name : {"field", "sprig", "effect_spark", "effect_heal"})
        skin.set(name, strip(art.at(name)));
    for (const char* name : {"coin", "ui_heart", "ui_coin", "ui_mana", "ui_wave", "ui_clock"}) {
        skin.set(name, outlined_strip(art.at(name)));
    }

    add_attack_sheets(skin, "flash", kFlashShape, paint_jet);
    add_attack_sheets(skin, "impact", kImpactShape, paint_frost);
    skin.set("effect_explode", round_effect(paint_explosion, 2 * kArtPixels));
    skin.set("effect_puff", round_effect(paint_puff, kArtPixels + 4));

    skin.set("ui_level", level_plates(art.at("ui_level")));
    skin.set("ui_game_over_bar", strip({band()}));
    skin.set("ui_win_text", strip({headline("VICTORY", rgb(0xb6de6e))}));
    skin.set("ui_loss_text", strip({headline("DEFEAT", rgb(0xff6a52))}));
    skin.set("ui_select_cursor", strip({brackets(rgb(0xf6eedc))}));
    skin.set("spawn_mark", strip({brackets(rgb(0xe58cff))}));
    return skin;
}

}  // namespace redoubt
