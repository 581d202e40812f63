#pragma once

#include "core/gfx/image.hpp"

// Effects that are painted from noise. Each has five steps, from 0.
namespace redoubt {

inline constexpr int kFlameSteps = 5;

/// A jet of fire from the left side.
Image paint_jet(Size size, int step);

/// A wave of frost from the left side.
Image paint_frost(Size size, int step);

/// A ball of fire that turns to smoke.
Image paint_explosion(int side, int step);

/// A ring of dust.
Image paint_puff(int side, int step);

}  // namespace redoubt
