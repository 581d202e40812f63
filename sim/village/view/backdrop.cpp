#include "sim/village/view/backdrop.hpp"

#include "core/debug/zone.hpp"

namespace redoubt {
namespace {

constexpr Colour kBeyondMap = rgb(0x2a2130);

/// The part of the map to keep: what is in view, rounded outwards to a coarse grid. It depends on this view
/// alone, so a picture is the same whatever was drawn before it.
Rect part_to_keep(const Rect& map, const Rect& viewport) {
    constexpr int kStep = 256;
    const Rect seen = viewport.clipped(map).moved(Spot{} - map.corner());
    const auto down = [](int pixels) { return pixels / kStep * kStep; };
    const auto up = [&](int pixels) { return down(pixels + kStep - 1); };
    return Rect{down(seen.left), down(seen.top), up(seen.right), up(seen.bottom)}
        .moved(map.corner())
        .clipped(map);
}

}  // namespace

bool Backdrop::draw(const Stage& stage, const Kernels& kernels) {
    REDOUBT_ZONE("draw ground");
    const Rect viewport = stage.camera.viewport();
    const Rect map = stage.camera.to_picture(map_->bounds());
    stage.list.clip_to(viewport);
    if (viewport.clipped(map).empty()) {
        stage.list.fill(viewport, kBeyondMap);
        return false;
    }

    const Rect kept = part_to_keep(map, viewport);
    const Camera camera = stage.camera.cropped(kept);
    const bool is_new = camera_ != camera;
    if (is_new) {
        sprite_.reset();
        DrawList list;
        landscape_.draw({list, stage.sprites, stage.skin, camera});
        Image image(kept.size(), kBeyondMap);
        rasterise(list.draws(), image, image.bounds(), kernels);
        sprite_.emplace(std::move(image));
        camera_ = camera;
    }
    stage.list.fill_between(viewport, viewport.clipped(map), kBeyondMap);
    stage.list.put(*sprite_, kept.corner());
    return is_new;
}

}  // namespace redoubt
