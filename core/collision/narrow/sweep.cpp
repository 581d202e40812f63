#include "core/collision/narrow/sweep.hpp"

#include <algorithm>

#include "core/collision/narrow/outline.hpp"
#include "core/debug/assert.hpp"
#include "core/math/integer.hpp"

// A sweep is a ray from the origin against the offsets at which the mover would touch the obstacle: the
// Minkowski difference of their cores, grown by both radii. Roots are rounded up, so no time is late.
namespace redoubt::convex {
namespace {

using Corners = std::array<Point, 2 * kMaxCorners>;

/// Later than any time in a step.
constexpr Fraction kNoContact = kEndOfStep * 2;

std::int64_t ceil_sqrt(Wide n) {
    // A root of the leading bits is the first guess, from above, for Newton's method.
    int shift = 0;
    while (n >> (2 * shift + 62) != 0) shift += 4;
    std::int64_t root = isqrt(static_cast<std::int64_t>(n >> (2 * shift)));
    if (shift > 0) root = (root + 1) << shift;
    while (squared(root) > n) root = (root + static_cast<std::int64_t>(n / root)) / 2;
    return squared(root) < n ? root + 1 : root;
}

/// A distance from the line of a vector, in the units of a cross product with it.
std::int64_t scaled_by(Length reach, Point vector) {
    return reach == Length{} ? 0 : ceil_sqrt(Wide{square(reach)} * squared_length(vector));
}

/// The order of edges around an outline.
bool turns_before(Point a, Point b) {
    const bool a_goes_on = comes_before({}, a);
    return a_goes_on == comes_before({}, b) ? cross(a, b) > 0 : a_goes_on;
}

/// Every point of `a` less every point of `b`: their edges, merged by direction.
Outline difference(Outline a, Outline b, Corners& corners) {
    if (b.size() == 1) {
        for (std::size_t i = 0; i < a.size(); ++i) corners[i] = a[i] - b.front();
        return {corners.data(), a.size()};
    }
    const auto after = [](Outline outline, std::size_t i) { return i + 1 == outline.size() ? 0 : i + 1; };
    std::size_t a_left = a.size() == 1 ? 0 : a.size();
    std::size_t b_left = b.size();
    std::size_t i = 0;
    std::size_t j = std::ranges::max_element(b, comes_before) - b.begin();
    std::size_t count = 0;
    while (a_left + b_left > 0) {
        corners[count++] = a[i] - b[j];
        if (b_left == 0 || (a_left > 0 && turns_before(a[after(a, i)] - a[i], b[j] - b[after(b, j)]))) {
            i = after(a, i);
            --a_left;
        } else {
            j = after(b, j);
            --b_left;
        }
    }
    return {corners.data(), count};
}

/// An exact time, with `per` above zero.
struct Ratio {
    std::int64_t amount, per;

    friend bool operator<(Ratio a, Ratio b) { return Wide{a.amount} * b.per < Wide{b.amount} * a.per; }

    /// For a time from 0 to 1.
    Fraction rounded_down() const { return {static_cast<std::int64_t>(Wide{amount} * kEndOfStep.raw / per)}; }
};

/// What is left of a step.
struct Interval {
    Ratio first{0, 1};
    Ratio last{1, 1};

    /// Keeps the times at which `rate * time` is from `least` to `most`, and says whether there are any.
    bool clip(std::int64_t rate, std::int64_t least, std::int64_t most) {
        if (rate == 0) return least <= 0 && most >= 0;
        first = std::max(first, rate > 0 ? Ratio{least, rate} : Ratio{-most, -rate});
        last = std::min(last, rate > 0 ? Ratio{most, rate} : Ratio{-least, -rate});
        return !(last < first);
    }
};

/// When the ray enters the rectangle within reach of an edge.
Fraction time_to_edge(Point step, Point from, Point edge, Length reach) {
    const std::int64_t margin = scaled_by(reach, edge);
    const std::int64_t across = cross(edge, from);
    const std::int64_t along = dot(edge, from);
    Interval inside;
    const bool enters = inside.clip(cross(edge, step), across - margin, across + margin) &&
                        inside.clip(dot(edge, step), along, along + squared_length(edge));
    return enters ? inside.first.rounded_down() : kNoContact;
}

/// When the ray enters the disc within reach of a corner.
Fraction time_to_corner(Point step, Point corner, Length reach) {
    const Wide room = Wide{square(reach)} * squared_length(step) - squared(cross(step, corner));
    const std::int64_t along = dot(step, corner);
    if (room < 0 || along < 0) return kNoContact;
    const Ratio time{std::max<std::int64_t>(along - ceil_sqrt(room), 0), squared_length(step)};
    return time.amount <= time.per ? time.rounded_down() : kNoContact;
}

/// For a ray that starts beyond reach of the outline, and is known to come within it.
Hit first_hit(Point step, Outline outline, Length reach) {
    const std::int64_t margin = scaled_by(reach, step);
    Hit by_edge{kNoContact, {}};
    Hit by_corner{kNoContact, {}};
    Point from = outline.back();
    for (const Point to : outline) {
        const Point edge = to - from;
        const std::int64_t aside = cross(step, to);
        if (cross(edge, step) > 0 && aside <= margin && cross(step, from) >= -margin) {
            const Fraction time = time_to_edge(step, from, edge, reach);
            if (time < by_edge.time) by_edge = {time, {edge.y, -edge.x}};
        }
        if (-margin <= aside && aside <= margin) {
            const Fraction time = time_to_corner(step, to, reach);
            if (time < by_corner.time) by_corner = {time, part_of(step, time) - to};
        }
        from = to;
    }
    if (by_edge.time <= by_corner.time) return by_edge;
    // A sharp corner that is met head on has no normal of its own.
    if (reach == Length{} || by_corner.normal == Point{}) by_corner.normal = Point{} - step;
    return by_corner;
}

std::optional<Hit> sweep_core(Outline mover, const Box& start, Point step, const Shape& obstacle,
                              Length reach) {
    const Box& bounds = obstacle.core_bounds();
    const Box offsets{bounds.min - start.max, bounds.max - start.min};
    const std::int64_t path_gap = squared_gap(Box::spanning({}, step), offsets);
    if (path_gap > square(reach)) return std::nullopt;

    Corners corners;
    const Outline outline = difference(obstacle.corners(), mover, corners);
    const std::array path{Point{}, step};
    if (!are_within(path, outline, reach, path_gap)) return std::nullopt;

    const std::int64_t start_gap = squared_gap({}, offsets);
    if (start_gap <= square(reach) && are_within(outline, {path.data(), 1}, reach, start_gap)) return Hit{};
    return first_hit(step, outline, reach);
}

}  // namespace

std::optional<Hit> sweep(const Shape& mover, Point step, const Shape& obstacle) {
    REDOUBT_ASSERT(Box::around({}, kLimit * 2).contains(step));
    return sweep_core(mover.corners(), mover.core_bounds(), step, obstacle,
                      mover.radius() + obstacle.radius());
}

std::optional<Hit> cast_ray(Point from, Point to, const Shape& obstacle) {
    REDOUBT_ASSERT(Box::around({}, kLimit).contains(from) && Box::around({}, kLimit).contains(to));
    return sweep_core({&from, 1}, {from, from}, to - from, obstacle, obstacle.radius());
}

}  // namespace redoubt::convex
