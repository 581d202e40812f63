#include "core/gfx/debug_draw.hpp"

#include <algorithm>

#include "core/gfx/font.hpp"

namespace redoubt {
namespace {

constexpr int kFarthestPixel = kFarthestSubpixel / kSubpixels / 2;
constexpr Length kFarthestLength = kTile * 65536;
constexpr Colour kPlate = rgb(0x14101a);
constexpr Spot kPlateMargin{2, 2};  ///< In dots. The tails of letters take the room of the lower one.

Length within_reach(Length length) { return std::clamp(length, -kFarthestLength, kFarthestLength); }

/// Turns one shape into draws.
struct ShapePainter {
    DrawList& list;
    const Camera& camera;
    const DebugShape& shape;

    int stroke() const { return shape.width * kSubpixels; }

    Spot spot(std::size_t index) const {
        const Point* point = std::get_if<Point>(&shape.places[index]);
        const Spot at = point ? camera.to_picture(Point{within_reach(point->x), within_reach(point->y)})
                              : std::get<Spot>(shape.places[index]);
        return {std::clamp(at.x, -kFarthestPixel, kFarthestPixel),
                std::clamp(at.y, -kFarthestPixel, kFarthestPixel)};
    }

    int radius() const {
        constexpr std::int64_t kSubpixel = kTile.raw * kPixelPerTile.raw / kSubpixels;
        const Length* length = std::get_if<Length>(&shape.radius);
        const std::int64_t subpixels = length ? within_reach(*length).raw * camera.scale().raw / kSubpixel
                                              : std::int64_t{std::get<int>(shape.radius)} * kSubpixels;
        return static_cast<int>(std::clamp<std::int64_t>(subpixels, 0, kFarthestSubpixel));
    }

    /// A line of odd width is crisp through the middle of a pixel, and one of even width between two.
    Vertex vertex(std::size_t index) const {
        const int nudge = shape.width % 2 * kSubpixels / 2;
        return {spot(index).x * kSubpixels + nudge, spot(index).y * kSubpixels + nudge};
    }

    void line(Vertex from, Vertex to) const {
        list.draw(Shape::capsule(from, to, stroke() / 2), shape.colour);
    }

    void figure(const Shape& outline) const {
        if (shape.tint > 0) list.draw(outline, shape.colour.faded(shape.tint));
        if (shape.width > 0) list.draw(outline.outlined(stroke()), shape.colour);
    }

    void arrow(Vertex from, Vertex to) const {
        const std::int64_t dx = to.x - from.x;
        const std::int64_t dy = to.y - from.y;
        const std::int64_t length = std::max<std::int64_t>(isqrt(dx * dx + dy * dy), 1);

        const std::int64_t head = std::min<std::int64_t>(3 * stroke() + 4 * kSubpixels, length * 2 / 3);
        const auto x = static_cast<int>(dx * head / length);
        const auto y = static_cast<int>(dy * head / length);
        const Vertex neck{to.x - x, to.y - y};
        line(from, neck);
        list.draw(Shape::triangle(to, {neck.x - y / 2, neck.y + x / 2}, {neck.x + y / 2, neck.y - x / 2}),
                  shape.colour);
    }

    /// Its outline lies inside it, so boxes that only touch do not seem to overlap.
    void box(Spot a, Spot b) const {
        const Rect outer{std::min(a.x, b.x), std::min(a.y, b.y), std::max({a.x, b.x, std::min(a.x, b.x) + 1}),
                         std::max({a.y, b.y, std::min(a.y, b.y) + 1})};
        const Rect inner = outer.grown(-shape.width);
        if (inner.empty()) {
            list.fill(outer, shape.colour);
            return;
        }
        if (shape.tint > 0) list.fill(inner, shape.colour.faded(shape.tint));
        list.fill_between(outer, inner, shape.colour);
    }

    void text(Spot corner) const {
        const int dot = shape.width;
        if (shape.tint > 0)
            list.fill(Rect::at(corner, plate_size(shape.text, dot)), kPlate.faded(shape.tint));
        draw_text(list, shape.text, corner + Spot{kPlateMargin.x * dot, kPlateMargin.y * dot}, dot,
                  shape.colour);
    }

    void paint() const {
        using Form = DebugShape::Form;
        switch (shape.form) {
            case Form::point:
                list.draw(Shape::capsule(vertex(0), vertex(0), stroke() + kSubpixels), shape.colour);
                break;
            case Form::line: line(vertex(0), vertex(1)); break;
            case Form::arrow: arrow(vertex(0), vertex(1)); break;
            case Form::triangle: figure(Shape::triangle(vertex(0), vertex(1), vertex(2))); break;
            case Form::box: box(spot(0), spot(1)); break;
            case Form::capsule: figure(Shape::capsule(vertex(0), vertex(1), radius())); break;
            case Form::cone: figure(Shape::cone(vertex(0), vertex(1), radius())); break;
            case Form::text: text(spot(0)); break;
        }
    }
};

}  // namespace

void DebugDraw::Pen::add(Form form, const std::array<Place, 3>& places, Extent radius,
                         std::string text) const {
    DebugShape& shape = shapes_->emplace_back(look_);
    shape.form = form;
    shape.places = places;
    shape.radius = radius;
    shape.text = std::move(text);
}

void DebugDraw::advance_to(std::int64_t tick) {
    now_ = tick;
    for (std::vector<DebugShape>& shapes : shapes_)
        std::erase_if(shapes, [&](const DebugShape& shape) { return shape.until <= tick; });
}

void DebugDraw::draw(DrawList& list, const Camera& camera) const {
    for (const bool is_text : {false, true}) {
        for (Category category = 0; category < kCategories; ++category) {
            if (!is_on(category)) continue;
            for (const DebugShape& shape : shapes_[category]) {
                if ((shape.form == DebugShape::Form::text) == is_text)
                    ShapePainter{list, camera, shape}.paint();
            }
        }
    }
}

Size plate_size(std::string_view line, int width) {
    return {(text_width(line) + 2 * kPlateMargin.x) * width, (kCapitalHeight + 2 * kPlateMargin.y) * width};
}

}  // namespace redoubt
