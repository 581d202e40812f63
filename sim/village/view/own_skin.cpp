#include <algorithm>
#include <array>

#include "core/gfx/font.hpp"
#include "core/gfx/transform.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/designs.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/skin.hpp"

// Turns a few drawn poses into all the frames of each sheet, in the grid that its look gives.
namespace redoubt {
namespace {

/// The pose with a line of ink around it, which makes it a pixel larger on each side.
Image outlined(const Image& pose) {
    Image result({pose.width() + 2, pose.height() + 2});
    for_each_spot(pose.bounds(), [&](int x, int y) {
        if (pose.at(x, y).a == 0) return;
        result.at(x + 1, y) = result.at(x, y + 1) = result.at(x + 2, y + 1) = result.at(x + 1, y + 2) = kInk;
    });
    paste(result, pose, {1, 1});
    return result;
}

/// The pose with its upper part lowered by `rows`, as when it breathes out or lands.
Image squashed(const Image& pose, int rows) {
    const int waist = pose.height() - 2;
    return painted(pose.size(),
                   [&](int x, int y) { return pixel_or_clear(pose, x, y < waist ? y - rows : y); });
}

/// The pose with a foot off the ground: the left if `side` is negative, the right if positive.
Image stepping(const Image& pose, int side) {
    const int knee = pose.height() - 2;
    return painted(pose.size(), [&](int x, int y) {
        const bool lifted = y >= knee && (2 * x + 1 - pose.width()) * side > 0;
        return pixel_or_clear(pose, x, lifted ? y + 1 : y);
    });
}

/// Lays `pose` in the middle of `frame`, with its lowest row just above row `bottom`.
void stand(Image& frame, const Image& pose, int bottom) {
    paste(frame, pose, {(frame.width() - pose.width()) / 2, bottom - pose.height()});
}

/// A clear frame with an oval shadow in the middle, around row `y`.
Image shadow_frame(Size frame, Size oval, int y) {
    constexpr Colour kShadow = rgb(0x241a38).faded(72);
    const int radius = oval.width * oval.height;
    return painted(frame, [&](int column, int row) {
        const int dx = (2 * column + 1 - frame.width) * oval.height;
        const int dy = (2 * (row - y) + 1) * oval.width;
        return dx * dx + dy * dy <= radius * radius ? kShadow : Colour{};
    });
}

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

/// One of three poses that face down, up and right, or the last of them mirrored.
Image facing_pose(std::span<const Image> poses, Direction facing) {
    if (facing == Direction::left) return mirrored(poses[2]);
    if (facing == Direction::right) return poses[2];
    return poses[facing == Direction::up ? 1 : 0];
}

/// One frame of a way of walking.
struct Step {
    int squash;
    int foot;
    int lift;
};

constexpr std::array<Step, 6> kHop{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 2}, {0, 0, 1}, {1, 0, 0}}};
constexpr std::array<Step, 5> kWalk{{{0, 0, 0}, {0, -1, 1}, {0, -1, 0}, {0, 1, 1}, {0, 1, 0}}};

Sheet enemy_sheet(std::span<const Image> poses, const EnemyLook& look, Colour wash) {
    constexpr Size kFrame{18, 20};
    constexpr int kGround = 18;
    const auto steps = look.frames == std::ssize(kHop) ? std::span<const Step>(kHop) : kWalk;
    const Image shadow = shadow_frame(kFrame, {14, 5}, kGround - 1);
    Sheet sheet{.columns = look.frames, .anchor = {kFrame.width / 2, kGround - 5}};
    for (const Direction facing : look.rows) {
        const Image pose = tinted(facing_pose(poses, facing), wash);
        for (const Step step : steps) {
            const Image figure = outlined(stepping(squashed(pose, step.squash), step.foot));
            stand(sheet.frames.emplace_back(shadow), figure, kGround - step.lift);
        }
    }
    return sheet;
}

/// It has no shadow, which stays on the ground. `wings` holds them raised, level and lowered.
Sheet flying_sheet(std::span<const Image> poses, std::span<const Image> wings, const EnemyLook& look,
                   Colour wash) {
    constexpr Size kFigure{24, 18};
    constexpr std::array kBeat{0, 1, 2, 2, 1, 0};
    Sheet sheet{.columns = look.frames, .anchor = {kFigure.width / 2 + 1, kFigure.height / 2 + 1}};
    for (const Direction facing : look.rows) {
        const Image pose = facing_pose(poses, facing);
        for (int column = 0; column < sheet.columns; ++column) {
            // The body rises as the wings push down.
            const int beat = kBeat[column];
            const int middle = kFigure.height / 2 + 1 - beat;
            Image figure(kFigure);
            stand(figure, wings[beat], middle + 4);
            stand(figure, pose, middle + pose.height() / 2);
            sheet.frames.push_back(outlined(tinted(figure, wash)));
        }
    }
    return sheet;
}

/// `crew` holds three poses at rest, then three of firing. It reaches `sunk` rows down over the base.
Sheet tower_sheet(const Image& base, std::span<const Image> crew, const TowerLook& look, int sunk = 0) {
    constexpr Size kFrame{20, 22};
    constexpr int kGround = 20;
    constexpr int kFloor = kGround - 6;
    Image empty_tower = shadow_frame(kFrame, {19, 6}, kGround - 1);
    stand(empty_tower, outlined(base), kGround);

    Sheet sheet{.columns = look.firing_frames, .anchor = {kFrame.width / 2, kGround - 7}};
    for (const bool firing : {false, true}) {
        for (const Direction facing : look.rows) {
            for (int column = 0; column < sheet.columns; ++column) {
                const Image pose = facing_pose(crew.subspan(firing && column == 0 ? 3 : 0), facing);
                stand(sheet.frames.emplace_back(empty_tower), outlined(squashed(pose, column % 2)),
                      kFloor - 1 + sunk);
            }
        }
    }
    return sheet;
}

/// Two whole turns in eight frames, since pixel art survives only quarter turns.
Sheet spinning_sheet(const Image& square) {
    Image frame = outlined(square);
    Sheet sheet{.columns = 4, .anchor = frame.bounds().centre()};
    while (sheet.frames.size() < 8) {
        sheet.frames.push_back(frame);
        frame = mirrored(transposed(frame));
    }
    return sheet;
}

Image dragon(const Art& art, Direction facing, bool attacking, int beat) {
    constexpr Size kFrame{2 * kArtPixels, 2 * kArtPixels};
    constexpr std::array kWingPoses{0, 1, 2, 1};
    constexpr std::array kHeights{1, 1, 0, 0};
    const char* front_or_back = facing == Direction::up ? "dragon_up" : "dragon_down";
    const Image& body = art.at(is_horizontal(facing) ? "dragon_right" : front_or_back)[attacking ? 1 : 0];
    const Image& wings = art.at(is_horizontal(facing) ? "wings_right" : "wings_front")[kWingPoses[beat]];

    Image figure(body.size());
    if (is_horizontal(facing)) {
        paste(figure, body, {});
        paste(figure, wings, {0, 1});
    } else {
        paste(figure, wings, {0, facing == Direction::up ? 2 : 1});
        paste(figure, body, {});
    }
    Image frame = shadow_frame(kFrame, {22, 6}, kFrame.height - 3);
    paste(frame, outlined(facing == Direction::left ? mirrored(figure) : figure), {0, kHeights[beat]});
    return frame;
}

/// The frames of one of the pictures that take a design's colours.
std::vector<Image> dressed(const Art& art, std::string_view prefix, std::string_view name,
                           const Design& design) {
    std::vector<Image> frames = art.at(std::string(prefix).append(name));
    for (Image& frame : frames) frame = design.painted_on(frame);
    return frames;
}

/// `design` is null under the first rules, where a kind's name alone gives its look.
void add_enemy_sheets(Skin& skin, const Art& art, const EnemyKind& kind, const Design* design) {
    const EnemyLook look = enemy_look(kind.name);
    Design wings{"wings", kPaleTones, kPaleTones};
    std::vector<Image> poses;
    if (const auto drawn = art.find(look.sheet); drawn != art.end()) {
        poses = drawn->second;
    } else if (design != nullptr) {
        poses = dressed(art, "body_", design->shape, *design);
        poses.push_back(dressed(art, "body_", std::string(design->shape) + "_side", *design).front());
        // They are darker than the body, which would be lost between them otherwise.
        const auto [light, middle, dark] = design->main;
        if (design->shape != "wasp") wings.main = {middle, dark, tinted(dark, kInk.faded(90))};
        skin.set_colour(look.sheet, design->main.middle);
    } else {
        poses.assign(3, generated_creature(kind.name, false));
        poses[1] = generated_creature(kind.name, true);
    }
    const auto sheet = [&](Colour wash) {
        return kind.is_flying ? flying_sheet(poses, dressed(art, "body_", wings.shape, wings), look, wash)
                              : enemy_sheet(poses, look, wash);
    };
    skin.set(look.sheet, sheet({}));
    skin.set(look.hit_sheet, sheet(kHitWash));
}

/// A square turret is drawn pointing up, and turns. Any other stands upright.
Sheet turret_sheet(const Art& art, const Design& design, const TowerLook& look) {
    std::vector<Image> frames = dressed(art, "turret_", design.shape, design);
    if (frames.size() == 1) frames.push_back(tinted(frames.front(), kWhite.faded(130)));
    const bool turns = frames.front().width() == frames.front().height();
    std::vector<Image> crew;
    for (const Image& up : frames) {
        const Image right = turns ? mirrored(transposed(up)) : up;
        crew.insert(crew.end(), {turns ? transposed(right) : up, up, right});
    }
    return tower_sheet(dressed(art, "turret_", "base", design).front(), crew, look, turns ? 3 : 1);
}

void add_tower_sheets(Skin& skin, const Art& art, const TowerKind& kind, const Design* design) {
    const TowerLook look = tower_look(kind.name);
    if (const auto crew = art.find(look.sheet); crew != art.end()) {
        const std::vector<Image>& bullet = art.at(look.bullet_sheet);
        skin.set(look.sheet, tower_sheet(art.at(look.sheet + "_base").front(), crew->second, look));
        skin.set(look.bullet_sheet,
                 bullet.size() == 1 ? spinning_sheet(bullet.front()) : outlined_strip(bullet));
    } else if (design != nullptr) {
        skin.set(look.sheet, turret_sheet(art, *design, look));
        skin.set(look.bullet_sheet,
                 outlined_strip(dressed(art, "shot_", shot_shape(kind, *design), *design)));
        skin.set_colour(look.sheet, design->main.middle);
    } else {
        std::vector<Image> idols(3, generated_idol(kind.name, false));
        idols.resize(6, generated_idol(kind.name, true));
        skin.set(look.sheet, tower_sheet(art.at("plain_base").front(), idols, look));
        skin.set(look.bullet_sheet, outlined_strip(std::vector(2, generated_bullet(kind.name))));
    }
}

void add_kinds(Skin& skin, const Art& art, const Game& game) {
    const bool is_designed = game.mechanics.is_extended;
    const std::vector<Design> enemies = is_designed ? enemy_designs(game) : std::vector<Design>();
    const std::vector<Design> towers = is_designed ? tower_designs(game) : std::vector<Design>();
    for (std::size_t i = 0; i < game.enemies.size(); ++i)
        add_enemy_sheets(skin, art, game.enemies[i], is_designed ? &enemies[i] : nullptr);
    for (std::size_t i = 0; i < game.towers.size(); ++i)
        add_tower_sheets(skin, art, game.towers[i], is_designed ? &towers[i] : nullptr);
}

Sheet hero_sheet(const Art& art) {
    Sheet sheet{.columns = kHeroIdleFrames, .anchor = {kArtPixels, kArtPixels}};
    for (const bool attacking : {false, true}) {
        for (const Direction facing : kHeroRows) {
            for (int beat = 0; beat < sheet.columns; ++beat)
                sheet.frames.push_back(dragon(art, facing, attacking, beat));
        }
    }
    return sheet;
}

void add_attack_sheets(Skin& skin, std::string_view attack, const AttackShape& shape,
                       std::vector<Image> (*paint)(Size)) {
    const Size size{floor_tiles(shape.reach * kArtPixels + kHalfTile),
                    floor_tiles(shape.width * kArtPixels + kHalfTile)};
    const std::vector<Image> steps = paint(size);
    REDOUBT_ASSERT(std::ssize(steps) == kAttackFrames);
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
    const Art art = parse_art(embedded_art());
    Skin skin;
    add_kinds(skin, art, game);
    skin.set("player", hero_sheet(art));

    for (const char* name : {"tree", "bush", "rock", "building", "spawn", "home"}) {
        skin.set(name, standing_strip(art.at(name)));
    }
    for (const char* name : {"field", "sprig", "effect_spark", "effect_heal", "sign_frost"})
        skin.set(name, strip(art.at(name)));
    for (const char* name : {"coin", "ui_heart", "ui_coin", "ui_mana", "ui_wave", "ui_clock", "sign_star",
                             "sign_bubble", "sign_armor", "sign_upgrade"}) {
        skin.set(name, outlined_strip(art.at(name)));
    }

    // Twice as dark as those under feet, because it is all that shows where its owner is.
    Image shadow = shadow_frame({12, 4}, {12, 4}, 2);
    paste(shadow, Image(shadow), {});
    skin.set("shadow", strip({shadow}));

    add_attack_sheets(skin, "flash", kFlashShape, paint_jet);
    add_attack_sheets(skin, "impact", kImpactShape, paint_frost);
    skin.set("effect_explode", strip(paint_explosion(2 * kArtPixels)));
    skin.set("effect_puff", strip(paint_puff(kArtPixels + 4)));

    skin.set("ui_level", level_plates(art.at("ui_level")));
    skin.set("ui_game_over_bar", strip({band()}));
    skin.set("ui_win_text", strip({headline("VICTORY", rgb(0xb6de6e))}));
    skin.set("ui_loss_text", strip({headline("DEFEAT", rgb(0xff6a52))}));
    skin.set("ui_select_cursor", strip({brackets(rgb(0xf6eedc))}));
    skin.set("spawn_mark", strip({brackets(rgb(0xe58cff))}));
    return skin;
}

}  // namespace redoubt
