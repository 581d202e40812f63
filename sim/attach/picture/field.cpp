#include "sim/attach/picture/field.hpp"

#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "core/gfx/font.hpp"

namespace redoubt::attach::picture {
namespace {

/// With more entities in view than these, markers are small and have no hp, and then they are dots.
constexpr std::size_t kMostDetailed = 500;
constexpr std::size_t kMostMarkers = 5000;

/// A regular polygon or a star, or a disc if it has no corners.
struct MarkerForm {
    int corners;
    double first_corner_turns;
    double reach;  ///< Of its corners, so that all forms look equally large.
    double notch = 1;
};

constexpr std::array<MarkerForm, Marker::kListForms + 1> kMarkerForms{{{3, 0.75, 1.7},
                                                                       {4, 0, 1.33},
                                                                       {3, 0.25, 1.7},
                                                                       {4, 0.125, 1.3},
                                                                       {6, 0, 1.12},
                                                                       {0, 0, 1.05},
                                                                       {5, 0.75, 1.2},
                                                                       {10, 0.75, 1.7, 0.58}}};

void fill_form(const Brush& brush, const MarkerForm& form, Vec at, double radius, Colour colour) {
    std::vector<Vec> points;
    for (int i = 0; i < form.corners; ++i) {
        const double turns = form.first_corner_turns + static_cast<double>(i) / form.corners;
        const double reach = radius * form.reach * (i % 2 == 1 ? form.notch : 1);
        points.push_back(at + direction_of(2 * std::numbers::pi * turns) * reach);
    }
    if (points.empty())
        brush.disc(at, radius * form.reach, colour);
    else
        brush.polygon(points, colour);
}

/// Text on a dark plate, with the middle of its top at `top`.
void draw_tag(const Brush& brush, std::string_view text, Vec top, int dot, Colour colour) {
    const Size size{(text_width(text) + 2) * dot, (kCapitalHeight + 2) * dot};
    const Rect plate = Rect::at(spot_of(top) - Spot{size.width / 2, 0}, size);
    brush.fill(plate, kBackdrop.faded(190));
    brush.text(text, plate.corner() + Spot{dot, dot}, dot, colour);
}

/// An entity as it falls in the picture.
struct Placed {
    const Marker& marker;
    const Entity& entity;
    Vec at;
    double body;  ///< Half of its longer side, or zero if the state gives no size.
};

/// The entities in view, and the radius of their markers.
struct Visible {
    Visible(const FieldView& view, const Scene& scene) {
        const Rect& clip = view.brush.clip;
        scene.for_each([&](const Marker& marker, const Entity& entity) {
            const Vec at = view.projection.to_picture(entity.at);
            const Vec size = entity.size.value_or(Vec{});
            const double body = view.projection.pixels(entity.radius.value_or(std::max(size.x, size.y) / 2));
            const bool is_seen = clip.grown(static_cast<int>(body * 1.5)).contains(spot_of(at));
            if (is_seen) entities.push_back({marker, entity, at, body});
            if (!is_seen && !view.field.contains(entity.at)) strays.push_back({marker, entity, at, body});
        });
        const double most = entities.size() > kMostDetailed ? 2.0 * view.dot : 9.0 * view.dot;
        radius = std::min(std::max(view.projection.pixels(marker_radius(view.field)), 3.0), most);
    }

    /// How far from its middle the hp and the id of an entity stand.
    double clearance(const Placed& placed) const {
        return placed.body > 0 && placed.body < radius ? placed.body + 2 : radius * 1.45 + 2;
    }

    std::vector<Placed> entities;
    std::vector<Placed> strays;
    double radius;
};

/// Draws it in its true size: solid if it takes the place of its marker.
void draw_body(const FieldView& view, const Placed& placed, bool is_solid) {
    const Colour colour = placed.marker.colour;
    const Colour inside = is_solid ? colour : colour.faded(56);
    const double stroke = 0.75 * view.dot + 0.25;
    if (placed.entity.radius) {
        view.brush.disc(placed.at, std::max(placed.body, 1.5), inside);
        view.brush.ring(placed.at, placed.body, stroke, colour);
        return;
    }
    const std::array corners =
        TurnedRect{placed.at, view.projection.pixels(*placed.entity.size), placed.entity.angle.value_or(0)}
            .corners();
    view.brush.polygon(corners, inside);
    view.brush.outline(corners, stroke, colour);
}

void draw_hp(const FieldView& view, const Placed& placed, const Visible& visible) {
    const Entity& entity = placed.entity;
    if (entity.hp.is_null()) return;
    const Vec bottom = placed.at - Vec{0, visible.clearance(placed)};
    const std::optional<double> hp = entity.hp.number();
    if (!hp || !std::isfinite(*hp) || entity.max_hp <= 0) {
        const int dot = std::clamp(static_cast<int>(visible.radius / 5.5), 1, view.dot);
        draw_tag(view.brush, legible(brief(entity.hp), 60), bottom - Vec{0, 9.0 * dot}, dot,
                 hp ? kInk : kBad);
        return;
    }
    const double share = std::clamp(*hp / *entity.max_hp, 0.0, 1.0);
    const Size size{static_cast<int>(visible.radius * 2.2), view.dot + 1};
    const Rect bar = Rect::at(spot_of(bottom) - Spot{size.width / 2, size.height}, size);
    const Colour low = share > 0.25 ? kNotice : kBad;
    view.brush.fill(bar.grown(1), rgb(0x05060a));
    view.brush.fill(Rect::at(bar.corner(), {static_cast<int>(std::ceil(size.width * share)), size.height}),
                    share > 0.5 ? kGood : low);
}

void draw_stray(const FieldView& view, const Placed& placed) {
    const double length = 5.0 * view.dot;
    const Rect& clip = view.brush.clip;
    const Vec tip{std::clamp<double>(placed.at.x, clip.left, clip.right),
                  std::clamp<double>(placed.at.y, clip.top, clip.bottom)};
    const Vec outwards = placed.at - vec_of(clip.centre());
    const double angle = std::atan2(outwards.y, outwards.x);
    view.brush.polygon(
        std::array{tip, tip - direction_of(angle + 0.5) * (1.6 * length), tip - direction_of(angle) * length,
                   tip - direction_of(angle - 0.5) * (1.6 * length)},
        placed.marker.colour);
}

/// Calls `visit(coordinate, text)` for each multiple of `step` from `low` to `high`.
void for_each_multiple(double low, double high, double step, const auto& visit) {
    constexpr double kSlack = 1e-6;
    const double first = std::ceil(low / step - kSlack);
    const auto count = static_cast<int>(std::clamp(high / step + kSlack - first + 1, 0.0, 1000.0));
    for (int i = 0; i < count; ++i) {
        const double coordinate = (first + i) * step;
        visit(coordinate, fmt::format("{:.7g}", coordinate));
    }
}

}  // namespace

double marker_radius(const Area& field) { return std::max(field.size.x, field.size.y * 1.6) / 76; }

void draw_marker(const Brush& brush, const Marker& marker, Vec at, double radius) {
    const MarkerForm& form = kMarkerForms.at(marker.form);
    fill_form(brush, form, at, radius + 1, kBackdrop);
    fill_form(brush, form, at, radius, marker.colour);
    if (marker.is_hollow && radius >= 3)
        fill_form(brush, form, at, radius * 0.82, over(marker.colour.faded(50), kBackdrop));
    if (radius < 4.5) return;
    const int dot = std::max(1, static_cast<int>(radius / (marker.letter.size() == 1 ? 6 : 9)));
    const Vec size = vec_of(Size{text_width(marker.letter), kCapitalHeight}) * dot;
    brush.text(marker.letter, spot_of(at - size * 0.5), dot, marker.is_hollow ? marker.colour : kBackdrop);
}

void draw_grid(const FieldView& view, Colour colour) {
    const Brush& brush = view.brush;
    const Projection& projection = view.projection;
    const Rect& clip = brush.clip;
    const Rect ground = projection.to_picture(view.field);
    if (ground.clipped(clip).empty()) return;
    const double step = round_number_from(28 * view.dot / projection.scale);
    const Vec low = projection.to_field(ground.clipped(clip).corner() - Spot{1, 1});
    const Vec high = projection.to_field(
        {std::min(ground.right, clip.right) + 1, std::min(ground.bottom, clip.bottom) + 1});

    // The numbers stand outside the field, or along the edge of the view if that is not in it.
    const int dot = (view.dot + 1) / 2;
    const int top = std::max(ground.top - 13 * dot, clip.top);
    for_each_multiple(low.x, high.x, step, [&](double x, const std::string& text) {
        const int left = spot_of(projection.to_picture(Vec{x, 0})).x;
        brush.fill({left, ground.top, left + 1, ground.bottom}, colour);
        draw_tag(brush, text, vec_of(Spot{left, top}), dot, kFaintInk);
    });
    for_each_multiple(low.y, high.y, step, [&](double y, const std::string& text) {
        const int row = spot_of(projection.to_picture(Vec{0, y})).y;
        const int half = (text_width(text) + 2) * dot / 2;
        brush.fill({ground.left, row, ground.right, row + 1}, colour);
        draw_tag(brush, text,
                 vec_of(Spot{std::max(ground.left - half - 4 * dot, clip.left + half), row - 4 * dot}), dot,
                 kFaintInk);
    });
}

void draw_entities(const FieldView& view, const Scene& scene) {
    const Visible visible(view, scene);
    for (const Placed& placed :
         std::span(visible.strays).first(std::min(visible.strays.size(), kMostDetailed)))
        draw_stray(view, placed);
    if (visible.entities.size() > kMostMarkers) {
        for (const Placed& placed : visible.entities)
            view.brush.fill(Rect::around(spot_of(placed.at), {view.dot, view.dot}),
                            over(placed.marker.colour.faded(placed.marker.is_hollow ? 110 : 255), kGround));
        return;
    }
    for (const Placed& placed : visible.entities) {
        if (placed.body > 0) draw_body(view, placed, placed.body < visible.radius);
    }
    for (const Placed& placed : visible.entities) {
        const bool has_marker = placed.body == 0 || placed.body >= visible.radius;
        if (placed.entity.angle) {
            const double length = std::max(placed.body, 1.5 * visible.clearance(placed));
            view.brush.line(placed.at, placed.at + direction_of(*placed.entity.angle) * length, view.dot,
                            placed.marker.colour);
        }
        if (has_marker) draw_marker(view.brush, placed.marker, placed.at, visible.radius);
    }
    if (visible.entities.size() > kMostDetailed) return;
    for (const Placed& placed : visible.entities) draw_hp(view, placed, visible);
}

void draw_ids(const FieldView& view, const Scene& scene) {
    const Visible visible(view, scene);
    if (visible.entities.size() > kMostDetailed) {
        draw_tag(view.brush,
                 fmt::format("{} entities are too many for ids; zoom in", visible.entities.size()),
                 vec_of(view.brush.clip.centre()), view.dot, kNotice);
        return;
    }
    for (const Placed& placed : visible.entities) {
        if (placed.entity.id.is_null()) continue;
        // The sign tells an id from hp.
        const std::string id = (placed.entity.id.number() ? "#" : "") + to_string(placed.entity.id);
        draw_tag(view.brush, legible(id, 120), placed.at + Vec{0, visible.clearance(placed)},
                 (view.dot + 1) / 2, placed.marker.colour);
    }
}

void draw_event_places(const FieldView& view, std::span<const GameEvent> events) {
    const double radius = 10.0 * view.dot;
    for (const GameEvent& event : events.last(std::min(events.size(), kMostDetailed))) {
        if (!event.at || !std::isfinite((*event.at)[0]) || !std::isfinite((*event.at)[1])) continue;
        const Vec at = view.projection.to_picture(Vec{(*event.at)[0], (*event.at)[1]});
        view.brush.ring(at, radius, view.dot, kNotice);
        draw_tag(view.brush, legible(event.type, 120), at + Vec{0, radius + 2}, (view.dot + 1) / 2, kNotice);
    }
}

}  // namespace redoubt::attach::picture
