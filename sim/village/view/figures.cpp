#include "sim/village/view/figures.hpp"

#include <array>

#include "core/gfx/transform.hpp"
#include "sim/village/view/invented.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/poses.hpp"

namespace redoubt {
namespace {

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
        const Image pose = washed(facing_pose(poses, facing), wash);
        for (const Step step : steps) {
            const Image figure = outlined(stepping(squashed(pose, step.squash), step.foot));
            stand(sheet.frames.emplace_back(shadow), figure, kGround - step.lift);
        }
    }
    return sheet;
}

/// `crew` holds three poses at rest, then three of firing.
Sheet tower_sheet(const Image& base, std::span<const Image> crew, const TowerLook& look) {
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
                      kFloor - 1);
            }
        }
    }
    return sheet;
}

Sheet bullet_sheet(std::vector<Image> frames) {
    if (frames.size() == 1) frames.push_back(frames.front());
    std::ranges::transform(frames, frames.begin(), outlined);
    const Spot middle = frames.front().bounds().centre();
    return {std::move(frames), 2, middle};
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

}  // namespace

void add_enemy_sheets(Skin& skin, const Art& art, std::string_view kind) {
    const EnemyLook look = enemy_look(kind);
    const auto drawn = art.find(look.sheet);
    const auto invent = [&] {
        const Image front = invented_creature(kind, false);
        return std::vector{front, invented_creature(kind, true), front};
    };
    const std::vector<Image> poses = drawn != art.end() ? drawn->second : invent();
    skin.set(look.sheet, enemy_sheet(poses, look, {}));
    skin.set(look.hit_sheet, enemy_sheet(poses, look, kHitWash));
}

void add_tower_sheets(Skin& skin, const Art& art, std::string_view kind) {
    const TowerLook look = tower_look(kind);
    if (const auto crew = art.find(look.sheet); crew != art.end()) {
        const std::vector<Image>& bullet = art.at(look.bullet_sheet);
        skin.set(look.sheet, tower_sheet(art.at(look.sheet + "_base").front(), crew->second, look));
        skin.set(look.bullet_sheet,
                 bullet.size() == 1 ? spinning_sheet(bullet.front()) : bullet_sheet(bullet));
        return;
    }
    std::vector<Image> idols(3, invented_idol(kind, false));
    idols.resize(6, invented_idol(kind, true));
    skin.set(look.sheet, tower_sheet(art.at("plain_base").front(), idols, look));
    skin.set(look.bullet_sheet, bullet_sheet({invented_bullet(kind)}));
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

}  // namespace redoubt
