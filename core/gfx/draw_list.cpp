#include "core/gfx/draw_list.hpp"

#include <algorithm>

#include "core/debug/zone.hpp"

namespace redoubt {
namespace {

/// Up to this width, skipping the clear ends of rows saves less than the branches on their lengths cost.
constexpr int kNarrow = 64;

void rasterise_fill(Colour colour, const Rect& area, Image& target, const Kernels& kernels) {
    const bool is_opaque = colour.a == 255;
    for (int y = area.top; y < area.bottom; ++y) {
        if (is_opaque && y > area.top)
            std::copy_n(&target.at(area.left, area.top), area.width(), &target.at(area.left, y));
        else
            kernels.cover(&target.at(area.left, y), colour, area.width());
    }
}

void rasterise_by_bands(const Sprite& sprite, Spot corner, const Rect& area, Image& target,
                        const Kernels& kernels) {
    const Image& image = sprite.image();
    for (const Sprite::Band& band : sprite.bands()) {
        const int top = std::max(area.top, corner.y + band.top);
        const int height = std::min(area.bottom, corner.y + band.bottom) - top;
        if (height <= 0) continue;
        (band.translucent ? kernels.blend : kernels.stamp)(
            {&target.at(area.left, top), target.width()},
            {&image.at(area.left - corner.x, top - corner.y), image.width()}, {area.width(), height});
    }
}

void rasterise_by_runs(const Sprite& sprite, Spot corner, const Rect& area, Image& target,
                       const Kernels& kernels) {
    for (int y = area.top; y < area.bottom; ++y) {
        const Sprite::Run& run = sprite.run(y - corner.y);
        const int left = std::max(area.left, corner.x + run.begin);
        const int count = std::min(area.right, corner.x + run.end) - left;
        if (count <= 0) continue;
        const Colour* source = &sprite.image().at(left - corner.x, y - corner.y);
        if (run.opaque) {
            std::copy_n(source, count, &target.at(left, y));
        } else {
            kernels.blend({&target.at(left, y)}, {source}, {count, 1});
        }
    }
}

}  // namespace

void rasterise(const Draw& draw, Image& target, const Rect& part, const Kernels& kernels) {
    const Rect area = draw.area.clipped(part);
    if (area.empty()) return;
    REDOUBT_COUNT("pixels", area.size().area());
    if (const auto* placed = std::get_if<Draw::Placed>(&draw.content)) {
        (area.width() <= kNarrow ? rasterise_by_bands : rasterise_by_runs)(*placed->sprite, placed->corner,
                                                                           area, target, kernels);
    } else if (const auto* figure = std::get_if<Draw::Figure>(&draw.content)) {
        rasterise(figure->shape, figure->colour, target, area, kernels);
    } else {
        rasterise_fill(*std::get_if<Colour>(&draw.content), area, target, kernels);
    }
}

void rasterise(std::span<const Draw> draws, Image& target, const Rect& part, const Kernels& kernels) {
    const Rect clip = part.clipped(target.bounds());
    for (const Draw& draw : draws) rasterise(draw, target, clip, kernels);
}

}  // namespace redoubt
