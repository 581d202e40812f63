#pragma once

#include <span>

#include "sim/tools/gate/figures.hpp"

// The rule that tells a change from noise.

namespace redoubt::measure {

/// Two readings of the same work.
struct Round {
    const Reading* before;
    const Reading* after;
};

/// Whether the side before was measured at another time, or turn by turn with the side after.
enum class Pairing : std::uint8_t { baseline, turns };

/// What became of one figure of the side after, over one or more rounds.
Change change_in(std::span<const Round> rounds, const FigureName& figure, Pairing pairing,
                 Thresholds thresholds);

}  // namespace redoubt::measure
