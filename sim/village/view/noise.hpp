#pragma once

#include <cstdint>

#include "core/math/random.hpp"

namespace redoubt {

/// A random number that depends on nothing but a place and a seed.
constexpr std::uint64_t dice(int x, int y, std::uint64_t seed) {
    return mix(seed << 32 | static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y));
}

/// Goes from `from` to `to` as `step` goes from 0 to `steps`, slowly at both ends.
constexpr int eased(int from, int to, int step, int steps) {
    return from + (to - from) * step * step * (3 * steps - 2 * step) / (steps * steps * steps);
}

/// Smooth noise repeats after this many pixels.
inline constexpr int kNoisePeriod = 64;

/// From -128 to 127, with hills about 4 pixels apart.
constexpr int smooth_noise(int x, int y, std::uint64_t seed) {
    const auto corner = [&](int dx, int dy) {
        constexpr int kMask = kNoisePeriod / 4 - 1;
        return static_cast<int>(dice(((x >> 2) + dx) & kMask, ((y >> 2) + dy) & kMask, seed) % 256) - 128;
    };
    const auto along = [&](int dy) { return eased(corner(0, dy), corner(1, dy), x & 3, 4); };
    return eased(along(0), along(1), y & 3, 4);
}

}  // namespace redoubt
