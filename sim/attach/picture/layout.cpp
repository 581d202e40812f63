#include "sim/attach/picture/layout.hpp"

#include <cmath>

#include "sim/interface/value.hpp"

namespace redoubt::attach::picture {

Vec units_of(Point point) {
    return {to_number(point.x.raw, {kTile.raw}), to_number(point.y.raw, {kTile.raw})};
}

Point point_of(Vec units) {
    // This leaves room to add two points.
    constexpr double kFarthest = 0x1p44;
    const auto length = [&](double number) {
        return Length{to_nearest_units(std::clamp(number, -kFarthest, kFarthest), {kTile.raw})};
    };
    return {length(units.x), length(units.y)};
}

Rect Projection::to_picture(const Area& area) const {
    const Spot a = spot_of(to_picture(area.corner));
    const Spot b = spot_of(to_picture(area.end()));
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}

Layout::Layout(Size size, bool is_framed, bool has_status_bar)
    : dot(std::max(1, std::min((size.width + 320) / 640, size.height / 160))),
      viewport(Rect::at({}, size)),
      room(viewport) {
    if (!is_framed || size.width < 160 || size.height < 90) return;
    if (has_status_bar) status = {0, 0, size.width, 29 * dot};
    viewport.top = status.bottom;
    if (size.width >= 400) {
        legend = {size.width - 124 * dot, status.bottom, size.width, size.height};
        viewport.right = legend.left;
    }
    room = viewport.grown(-14 * dot);
    room.left += 12 * dot;
}

Projection Layout::project(const Area& field, const View& view) const {
    const double fitting = std::min(room.width() / field.size.x, room.height() / field.size.y);
    const Millionths zoom = std::clamp(view.zoom.value_or(kOneWhole), kMinZoom, kMaxZoom);
    return {vec_of(room.corner()) + vec_of(room.size()) * 0.5,
            view.centre ? units_of(*view.centre) : field.centre(),
            fitting * to_number(zoom.raw, {kOneWhole.raw})};
}

Size picture_size(int width, std::optional<Vec> field, bool is_framed) {
    const Size most{width, width * 9 / 16};
    if (!field) return most;
    const Layout layout(most, is_framed);
    const Rect used = layout.project({{}, *field}, {}).to_picture(Area{{}, *field});
    // Sides are even, as video wants them, and leave room for text.
    const auto side = [](int pixels, int least) { return (std::max(pixels, least) + 1) / 2 * 2; };
    return {side(most.width - layout.room.width() + used.width(), is_framed ? width * 3 / 4 : width / 4),
            side(most.height - layout.room.height() + used.height(), is_framed ? width * 5 / 16 : width / 8)};
}

double round_number_from(double number) {
    const double power = std::pow(10.0, std::floor(std::log10(number)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (power * factor >= number) return power * factor;
    }
    return power * 10;
}

}  // namespace redoubt::attach::picture
