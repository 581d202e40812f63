#include "sim/village/view/stage.hpp"

namespace redoubt {
namespace {

int on_picture(const Camera& camera, const Sheet& sheet, int sheet_pixels) {
    return camera.pixels(kTile * sheet_pixels / sheet.pixels_per_tile);
}

Size frame_size(const Camera& camera, const Sheet& sheet, const Image& frame) {
    return {on_picture(camera, sheet, frame.width()), on_picture(camera, sheet, frame.height())};
}

/// The nearest of 64 headings, which bounds the number of turned sprites.
Spot rounded_heading(Point heading) {
    const std::int64_t longer = std::max(abs(heading.x), abs(heading.y)).raw;
    if (longer == 0) return SpriteStyle::kUnturned;
    const auto eighths = [&](Length part) {
        return static_cast<int>(floor_div(part.raw * 16 + longer, 2 * longer));
    };
    return {eighths(heading.x), eighths(heading.y)};
}

}  // namespace

void Stage::put(const Sheet& sheet, const Image& frame, Point at, Colour wash) const {
    const Spot anchor{on_picture(camera, sheet, sheet.anchor.x), on_picture(camera, sheet, sheet.anchor.y)};
    list.put(sprites.get(frame, {frame_size(camera, sheet, frame), wash}), camera.to_picture(at) - anchor);
}

void Stage::put_turned(const Sheet& sheet, const Image& frame, Point at, Point heading) const {
    const Sprite& sprite =
        sprites.get(frame, {frame_size(camera, sheet, frame), {}, rounded_heading(heading)});
    list.put(sprite, camera.to_picture(at) - sprite.image().bounds().centre());
}

void Stage::stretch(const Image& image, const Rect& area) const {
    list.put(sprites.get(image, {area.size()}), area.corner());
}

}  // namespace redoubt
