#pragma once

#include "core/gfx/image.hpp"

// What turns a few drawn poses into all the frames of a sheet.
namespace redoubt {

/// The pose with a line of ink around it, which makes it a pixel larger on each side.
Image outlined(const Image& pose);

/// The pose with its upper part lowered by `rows`, as when it breathes out or lands.
Image squashed(const Image& pose, int rows);

/// The pose with a foot off the ground: the left if `side` is negative, the right if positive.
Image stepping(const Image& pose, int side);

/// Lays `pose` in the middle of `frame`, with its lowest row just above row `bottom`.
void stand(Image& frame, const Image& pose, int bottom);

/// A clear frame with an oval shadow in the middle, around row `y`.
Image shadow_frame(Size frame, Size oval, int y);

}  // namespace redoubt
