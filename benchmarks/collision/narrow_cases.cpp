#include "benchmarks/collision/narrow_cases.hpp"

#include <array>

#include "benchmarks/collision/frame.hpp"
#include "core/collision/narrow/sweep.hpp"

namespace redoubt::bench {
namespace {

using convex::Shape;

constexpr std::size_t kEncounters = 2048;

Point draw_point(Pcg32& random, Length most) {
    const auto draw = [&] {
        return kGrain * random.below(static_cast<std::uint32_t>(most * 2 / kGrain)) - most;
    };
    return {draw(), draw()};
}

/// A shape about a tile wide, near the origin.
Shape draw_shape(Pcg32& random, Form form) {
    const Point centre = draw_point(random, kTile);
    const Point arm = draw_point(random, kHalfTile);
    if (form == Form::point) return Shape::circle(centre, {});
    if (form == Form::box) return Shape::box(Box::around(centre, kHalfTile));
    if (form == Form::circle) return Shape::circle(centre, kHalfTile);
    if (form == Form::capsule) return Shape::capsule(centre - arm, centre + arm, kTile / 4);

    const Length unit = kTile / 4;
    std::array<Point, 6> hexagon{{{unit * 2, {}}, {unit, unit * 2}, {-unit, unit * 2}}};
    for (std::size_t i = 0; i < 3; ++i) hexagon[i + 3] = Point{} - hexagon[i];
    for (Point& corner : hexagon) corner = centre + corner + draw_point(random, kTile / 16);
    return Shape::polygon(hexagon);
}

/// Whether a broad phase would pass it on, and Box2D's floats and tolerances cannot change its answer.
bool is_fair(const Encounter& encounter) {
    const auto& [mover, obstacle, step] = encounter;
    const Box from = mover.bounds();
    const Box path = Box::spanning({}, step);
    if (!touches(Shape::box({from.min + path.min, from.max + path.max}), Shape::box(obstacle.bounds())))
        return false;

    constexpr Length kSlack = kTile / 32;
    const bool hits = sweep(mover, step, obstacle).has_value();
    for (const Length x : {-kSlack, kSlack}) {
        for (const Length y : {-kSlack, kSlack}) {
            const Shape nudged = mover.moved({x, y});
            if (sweep(nudged, step, obstacle).has_value() != hits) return false;
            // Box2D's casts report no hit for a start inside.
            if (step != Point{} && touches(nudged, obstacle)) return false;
        }
    }
    return true;
}

Contender ours(const Encounters& encounters) {
    const auto with = [&](auto hits) { return hit_contender("convex", Role::ours, encounters.all, hits); };
    if (!encounters.is_moving)
        return with([](const Encounter& each) { return touches(each.mover, each.obstacle); });
    if (encounters.mover != Form::point)
        return with(
            [](const Encounter& each) { return sweep(each.mover, each.step, each.obstacle).has_value(); });
    return with([](const Encounter& each) {
        const Point from = each.mover.corners().front();
        return cast_ray(from, from + each.step, each.obstacle).has_value();
    });
}

std::vector<Contender> contenders_for(Encounters encounters) {
    Pcg32 random = Pcg32::seeded(1);
    while (encounters.all.size() < kEncounters) {
        const Encounter encounter{draw_shape(random, encounters.mover),
                                  draw_shape(random, encounters.obstacle),
                                  encounters.is_moving ? draw_point(random, kTile * 3) : Point{}};
        if (is_fair(encounter)) encounters.all.push_back(encounter);
    }
    std::vector<Contender> all = box2d_contenders(encounters);
    all.insert(all.begin(), ours(encounters));
    return all;
}

Case narrow_case(const char* workload, const char* about, const Encounters& encounters) {
    return {workload, kEncounters, "test", about, [=] { return contenders_for(encounters); }};
}

}  // namespace

std::vector<Case> narrow_cases() {
    using enum Form;
    return {
        narrow_case("touch_circles", "Tests whether two circles touch.", {circle, circle, false}),
        narrow_case("touch_circle_box", "Tests whether a circle touches a box.", {circle, box, false}),
        narrow_case("touch_capsules", "Tests whether two capsules touch.", {capsule, capsule, false}),
        narrow_case("touch_polygons", "Tests whether two hexagons touch.", {polygon, polygon, false}),
        narrow_case("ray_circle", "Finds where a ray hits a circle.", {point, circle, true}),
        narrow_case("ray_polygon", "Finds where a ray hits a hexagon.", {point, polygon, true}),
        narrow_case("sweep_circle_box", "Finds where a moving circle hits a box.", {circle, box, true}),
        narrow_case("sweep_polygons", "Finds where a moving hexagon hits another.", {polygon, polygon, true}),
    };
}

}  // namespace redoubt::bench
