#include "benchmarks/collision/frame.hpp"
#include "benchmarks/collision/narrow_cases.hpp"

#ifdef REDOUBT_HAS_BOX2D
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_polygon_shape.h>
#endif

namespace redoubt::bench {

#ifdef REDOUBT_HAS_BOX2D
namespace {

// A tile is a metre. Shapes are built beforehand where they stand, so no transform does any work.
b2Vec2 in_metres(Point point) { return {in_tiles(point.x), in_tiles(point.y)}; }

b2Transform in_place() {
    b2Transform transform;
    transform.SetIdentity();
    return transform;
}

void set(b2CircleShape& circle, const std::vector<b2Vec2>& corners) { circle.m_p = corners.front(); }
void set(b2EdgeShape& edge, const std::vector<b2Vec2>& corners) {
    edge.SetTwoSided(corners.front(), corners.back());
}
void set(b2PolygonShape& polygon, const std::vector<b2Vec2>& corners) {
    polygon.Set(corners.data(), static_cast<int>(corners.size()));
}

template <class Theirs>
Theirs converted(const convex::Shape& shape) {
    std::vector<b2Vec2> corners;
    for (const Point corner : shape.corners()) corners.push_back(in_metres(corner));
    Theirs theirs;
    set(theirs, corners);
    theirs.m_radius = in_tiles(shape.radius());
    return theirs;
}

template <class Mover, class Obstacle>
struct Meeting {
    Mover mover;
    Obstacle obstacle;
    b2Vec2 step;
};

template <class Mover, class Obstacle>
Contender peer(const std::string& name, const Encounters& encounters, auto hits) {
    std::vector<Meeting<Mover, Obstacle>> meetings;
    meetings.reserve(encounters.all.size());
    for (const Encounter& each : encounters.all)
        meetings.push_back(
            {converted<Mover>(each.mover), converted<Obstacle>(each.obstacle), in_metres(each.step)});
    return hit_contender(name, Role::peer, meetings, hits);
}

constexpr auto kOverlaps = [](const auto& each) {
    return b2TestOverlap(&each.obstacle, 0, &each.mover, 0, in_place(), in_place());
};

/// These also find contact points, yet may be faster than the plain test, which iterates.
template <auto collide>
constexpr auto kCollides = [](const auto& each) {
    b2Manifold manifold;
    collide(&manifold, &each.obstacle, in_place(), &each.mover, in_place());
    return manifold.pointCount > 0;
};

constexpr auto kRayHits = [](const auto& each) {
    b2RayCastOutput output;
    return each.obstacle.RayCast(&output, {each.mover.m_p, each.mover.m_p + each.step, 1}, in_place(), 0);
};

constexpr auto kSweepHits = [](const auto& each) {
    b2ShapeCastInput input;
    input.proxyA.Set(&each.obstacle, 0);
    input.proxyB.Set(&each.mover, 0);
    input.transformA = input.transformB = in_place();
    input.translationB = each.step;
    b2ShapeCastOutput output;
    return b2ShapeCast(&output, &input);
};

template <class Mover, class Obstacle, auto collide>
std::vector<Contender> contenders_of(const Encounters& encounters) {
    if (encounters.is_moving) return {peer<Mover, Obstacle>("box2d_shape_cast", encounters, kSweepHits)};
    return {peer<Mover, Obstacle>("box2d_overlap", encounters, kOverlaps),
            peer<Mover, Obstacle>("box2d_collide", encounters, kCollides<collide>)};
}

}  // namespace

std::vector<Contender> box2d_contenders(const Encounters& encounters) {
    const bool is_at_circle = encounters.obstacle == Form::circle;
    switch (encounters.mover) {
        case Form::point:
            return {is_at_circle
                        ? peer<b2CircleShape, b2CircleShape>("box2d_ray_cast", encounters, kRayHits)
                        : peer<b2CircleShape, b2PolygonShape>("box2d_ray_cast", encounters, kRayHits)};
        case Form::capsule: return {peer<b2EdgeShape, b2EdgeShape>("box2d_overlap", encounters, kOverlaps)};
        case Form::circle:
            return is_at_circle
                       ? contenders_of<b2CircleShape, b2CircleShape, b2CollideCircles>(encounters)
                       : contenders_of<b2CircleShape, b2PolygonShape, b2CollidePolygonAndCircle>(encounters);
        default: return contenders_of<b2PolygonShape, b2PolygonShape, b2CollidePolygons>(encounters);
    }
}
#else
std::vector<Contender> box2d_contenders(const Encounters& /*encounters*/) {
    return {{.name = "box2d", .role = Role::peer, .skipped = built_without("libbox2d-dev")}};
}
#endif

}  // namespace redoubt::bench
