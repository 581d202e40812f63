#pragma once

#include "sim/replay/playthrough.hpp"
#include "sim/tools/diff/result.hpp"

namespace redoubt {

/// Plays two playthroughs that have not begun side by side, until their states differ or one ends, and leaves
/// both there. They can then be looked at, but not moved on. It is an error if they have no tick in common.
Result<PlayComparison> compare_plays(Playthrough& a, Playthrough& b);

}  // namespace redoubt
