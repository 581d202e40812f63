#include <unordered_map>

#include "core/debug/zone.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

/// A kind's look, with its sheets found.
struct Outfit {
    TowerLook look;
    const Sheet* tower;
    const Sheet* bullet;
};

std::vector<Outfit> outfits_of(const Skin& skin, const Game& game) {
    std::vector<Outfit> outfits;
    outfits.reserve(game.towers.size());
    for (const TowerKind& kind : game.towers) {
        const TowerLook look = tower_look(kind.name);
        outfits.push_back({look, &skin[look.sheet], &skin[look.bullet_sheet]});
    }
    return outfits;
}

Direction main_direction(Point vector) {
    if (abs(vector.x) >= abs(vector.y)) return vector.x < Length{} ? Direction::left : Direction::right;
    return vector.y < Length{} ? Direction::up : Direction::down;
}

/// A tower faces its latest shot for as long as that is remembered, and the viewer otherwise.
const Image& tower_frame(const Outfit& outfit, const Event* shot, Tick now) {
    const int row =
        row_of(outfit.look.rows, shot ? main_direction(shot->target - shot->at) : Direction::down);
    if (shot) {
        const auto step = static_cast<int>((now - shot->tick) / TowerLook::kPeriod);
        if (step < outfit.tower->columns) return outfit.tower->at(step, row + 4);
    }
    return outfit.tower->at(static_cast<int>(now / TowerLook::kPeriod % TowerLook::kIdleFrames), row);
}

}  // namespace

void draw_bullets(const Stage& stage, const Scene& scene) {
    REDOUBT_ZONE("draw bullets");
    const std::vector<Outfit> outfits = outfits_of(stage.skin, scene.game);
    const auto describe = [](const Bullet& bullet) { return std::pair{bullet.at, bullet.kind}; };
    for (const Bullet* bullet : stage.in_view<Bullet>(scene.state.bullets, describe)) {
        const Outfit& outfit = outfits[static_cast<std::size_t>(bullet->kind)];
        const Image& frame =
            outfit.bullet->looped(scene.now() / kFramePeriod + static_cast<std::int64_t>(bullet->id));
        stage.put_turned(*outfit.bullet, frame, bullet->at,
                         outfit.look.bullet_turns ? bullet->step : Point{});
    }
}

void draw_towers(const Stage& stage, const Scene& scene) {
    REDOUBT_ZONE("draw towers");
    const std::vector<Outfit> outfits = outfits_of(stage.skin, scene.game);
    const Sheet& levels = stage.skin["ui_level"];
    std::unordered_map<Id, const Event*> latest_shots;
    for (const Event& event : scene.recent(kEventMemory)) {
        if (event.type == EventType::fired) latest_shots[event.subject] = &event;
    }

    const auto describe = [](const Tower& tower) { return std::pair{tower.centre(), tower.kind}; };
    for (const Tower* tower : stage.in_view<Tower>(scene.state.towers, describe)) {
        const Outfit& outfit = outfits[static_cast<std::size_t>(tower->kind)];
        stage.put(*outfit.tower, tower_frame(outfit, latest_shots[tower->id], scene.now()), tower->centre());
        if (tower->level > 0) {
            stage.put(levels, levels.looped(tower->level),
                      tower->centre() + Point{kTile * 3 / 8, kTile * 5 / 16});
        }
    }
}

}  // namespace redoubt
