#pragma once

#include <array>
#include <string>

#include "sim/tools/picture/picture.hpp"

namespace redoubt {

/// One of two games at the same tick.
struct DiffSide {
    std::string name;
    ReplayHeader saved;
};

/// Draws both, and marks the entities that differ. Neither may break an invariant.
Result<Image> draw_side_by_side(const std::array<DiffSide, 2>& sides, Framing framing,
                                const Graphics& graphics, Assets& assets);

}  // namespace redoubt
