#include "sim/village/view/banner.hpp"

#include <algorithm>

namespace redoubt {
namespace {

/// A banner is as large as if the viewport showed so many tiles, whatever the camera's zoom.
constexpr Size kTilesInView{20, 14};

Size text_size(const Sheet& text, Size viewport) {
    const Size size = text.frames.front().size();
    const auto whole = [](Scale scale) { return kPixelPerTile * (scale / kPixelPerTile); };
    Scale scale = whole(fitting_scale(kTilesInView, viewport)) / text.pixels_per_tile;
    // Coarse letters stay legible and even only if each of their pixels is a whole number of real ones.
    if (text.pixels_per_tile <= kArtPixels) scale = std::max(whole(scale), kPixelPerTile);
    scale = std::min(scale, fitting_scale(size, {viewport.width, viewport.height / 3}));
    return {static_cast<int>(scale * size.width / kPixelPerTile),
            static_cast<int>(scale * size.height / kPixelPerTile)};
}

}  // namespace

void draw_banner(const Stage& stage, const Scene& scene) {
    const Outcome outcome = scene.state.globals.outcome;
    if (outcome == Outcome::running) return;
    const Rect& viewport = stage.camera.viewport();
    const Sheet& text = stage.skin[outcome == Outcome::won ? "ui_win_text" : "ui_loss_text"];
    const Size size = text_size(text, viewport.size());
    if (size.area() == 0) return;

    const Spot home = stage.camera.to_picture(scene.game.map.centre(scene.game.routes.home));
    const int fifths_down = home.y < viewport.centre().y ? 4 : 1;
    const Spot middle{viewport.centre().x, viewport.top + viewport.height() * fifths_down / 5};
    stage.list.clip_to(viewport);
    stage.stretch(stage.skin["ui_game_over_bar"].frames.front(),
                  Rect::around(middle, {viewport.width(), size.height}));
    stage.stretch(text.frames.front(), Rect::around(middle, size));
}

}  // namespace redoubt
