#include "sim/village/view/renderer.hpp"

#include "core/debug/zone.hpp"
#include "core/gfx/canvas.hpp"
#include "core/memory/tag.hpp"
#include "sim/village/view/backdrop.hpp"
#include "sim/village/view/banner.hpp"
#include "sim/village/view/scene.hpp"
#include "sim/village/view/status_bar.hpp"

namespace redoubt {
namespace {

/// A camera that keeps zooming needs new sprites without end. Past this they are made afresh.
constexpr std::size_t kSpriteBudgetBytes = std::size_t{128} << 20;

void draw_play(const Stage& stage, const Scene& scene) {
    stage.list.clip_to(stage.camera.viewport());
    if (!stage.shows_sprites()) {
        draw_marks(stage, scene);
        return;
    }
    draw_home(stage, scene);
    const std::vector<HpBar> bars = draw_enemies(stage, scene);
    draw_bullets(stage, scene);
    draw_towers(stage, scene);
    draw_effects(stage, scene);
    draw_drops(stage, scene);
    draw_attacks(stage, scene);
    draw_particles(stage, scene);
    draw_hp_bars(stage, bars);
    draw_hero(stage, scene);
}

}  // namespace

struct Renderer::Parts {
    const Game& game;
    Kernels kernels;
    Skin skin;
    Backdrop backdrop;
    SpriteCache sprites{};
    DrawList list{};
    Canvas canvas{};
};

Renderer::Renderer(const Game& game, Skin skin, const Kernels& kernels)
    : parts_(std::make_unique<Parts>(Parts{game, kernels, std::move(skin), Backdrop(game.map)})) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

const Image& Renderer::draw(const State& state, std::span<const Event> events, const View& view,
                            const DebugDraw* debug) {
    const memory::Tag tag("renderer");
    REDOUBT_ASSERT(view.size.width >= 1 && view.size.width <= kMaxPictureSide);
    REDOUBT_ASSERT(view.size.height >= 1 && view.size.height <= kMaxPictureSide);
    REDOUBT_ZONE("draw");
    Parts& parts = *parts_;
    if (parts.sprites.trim(kSpriteBudgetBytes)) parts.canvas.forget();
    parts.list.clear();

    const Stage stage{parts.list, parts.sprites, parts.skin, camera_for(parts.game.map, view)};
    const Scene scene{parts.game, state, events};
    if (parts.backdrop.draw(stage, parts.kernels)) parts.canvas.forget();
    draw_play(stage, scene);
    draw_banner(stage, scene);
    draw_status_bar(stage, scene, status_bar_area(view.size));
    if (debug) {
        parts.list.clip_to(stage.camera.viewport());
        debug->draw(parts.list, stage.camera);
    }
    return parts.canvas.paint(view.size, parts.list.draws(), parts.kernels);
}

std::span<const Rect> Renderer::painted() const { return parts_->canvas.painted(); }

std::int64_t Renderer::painted_pixels() const { return parts_->canvas.painted_pixels(); }

}  // namespace redoubt
