#pragma once

#include <cstdint>
#include <optional>

#include "core/collision/narrow/shape.hpp"

namespace redoubt::convex {

/// A share of a step, in 1/2^30.
using Fraction = Quantity<struct FractionTag>;

inline constexpr Fraction kEndOfStep{std::int64_t{1} << 30};

/// That share of a step, rounded towards its start.
constexpr Point part_of(Point step, Fraction share) {
    return {step.x * share.raw / kEndOfStep.raw, step.y * share.raw / kEndOfStep.raw};
}

struct Hit {
    /// Never after the first contact. The shapes are then less than 2/65536 tile apart.
    Fraction time;

    /// Points out of the obstacle, at no particular length. It is zero if they touch before the step.
    Point normal;
};

/// Where a shape that moves by `step`, of up to twice `kLimit` along each axis, first touches another.
/// Whether it does is exact, however long the step and however thin the shapes.
std::optional<Hit> sweep(const Shape& mover, Point step, const Shape& obstacle);

/// The same for a point that goes from one place to another, both within `kLimit`.
std::optional<Hit> cast_ray(Point from, Point to, const Shape& obstacle);

}  // namespace redoubt::convex
