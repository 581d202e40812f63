#include "core/debug/zone.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

/// A square with a side of `side`, but of `least` pixels if that is more.
Rect square_at(const Camera& camera, Point at, Length side, int least) {
    const int pixels = std::max(camera.pixels(side), least);
    return Rect::around(camera.to_picture(at), {pixels, pixels});
}

/// A mark for one of the few things that a reader looks for, however small the map.
void draw_landmark(const Stage& stage, Point at, Length side, Colour colour) {
    const Rect area = square_at(stage.camera, at, side, 5);
    stage.list.fill(area.grown(2), kInk);
    stage.list.fill(area.grown(1), kWhite);
    stage.list.fill(area, colour);
}

template <class Kind>
std::vector<Colour> mark_colours(const std::vector<Kind>& kinds, const auto& look_of) {
    std::vector<Colour> colours(kinds.size());
    std::ranges::transform(kinds, colours.begin(), [&](const Kind& kind) { return look_of(kind.name).mark; });
    return colours;
}

}  // namespace

void draw_marks(const Stage& stage, const Scene& scene) {
    REDOUBT_ZONE("draw marks");
    const auto mark = [&](Point at, Length side, Colour colour) {
        stage.list.fill(square_at(stage.camera, at, side, 1), colour);
    };
    const Game& game = scene.game;
    const State& state = scene.state;
    const std::vector<Colour> enemy_colours = mark_colours(game.enemies, enemy_look);
    const std::vector<Colour> tower_colours = mark_colours(game.towers, tower_look);

    for (const SpawnPoint& spawn : game.routes.spawns) {
        stage.list.fill(square_at(stage.camera, game.map.centre(spawn.tile), kTile * 3 / 2, 3),
                        rgb(0x52306e));
    }
    for (const Bullet& bullet : state.bullets) mark(bullet.at, kTile / 4, rgb(0xfdeea0));
    for (const Drop& drop : state.drops) mark(drop.at, kTile / 3, rgb(0xf8c64b));
    for (const Tower& tower : state.towers)
        mark(tower.centre(), kTile, tower_colours[static_cast<std::size_t>(tower.kind)]);
    for (const Enemy& enemy : state.enemies)
        mark(enemy.at, kTile * 3 / 4, enemy_colours[static_cast<std::size_t>(enemy.kind)]);
    draw_landmark(stage, game.map.centre(game.routes.home), kTile, rgb(0x3f78bd));
    draw_landmark(stage, state.hero.at, kHeroHalfSide * 2, rgb(0xe2603f));
}

}  // namespace redoubt
