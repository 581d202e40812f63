#pragma once

#include "core/gfx/colour.hpp"
#include "core/math/random.hpp"

namespace redoubt {

inline constexpr Colour kRed = rgb(0xff0000);
inline constexpr Colour kBlue = rgb(0x0000ff);
inline constexpr Colour kBlack = rgb(0x000000);

inline int between(Pcg32& random, int least, int most) {
    return least + static_cast<int>(random.below(most - least + 1));
}

}  // namespace redoubt
