#pragma once

#include <cmath>
#include <cstdint>

#include "core/debug/assert.hpp"

namespace redoubt {

/// The largest whole number whose square is at most `n`, for n from 0 to 2^62.
inline std::int64_t isqrt(std::int64_t n) {
    REDOUBT_DEBUG_ASSERT(n >= 0);
    // The hardware's root is only a first guess, so its rounding cannot reach the result.
    auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(n)));
    while (root * root > n) --root;
    while ((root + 1) * (root + 1) <= n) ++root;
    return root;
}

/// The quotient rounded up, for n >= 0 and divisor > 0.
constexpr std::int64_t ceil_div(std::int64_t n, std::int64_t divisor) { return (n + divisor - 1) / divisor; }

/// The quotient rounded to the nearest, halves up, for n >= 0 and divisor > 0.
constexpr std::int64_t round_div(std::int64_t n, std::int64_t divisor) { return (n + divisor / 2) / divisor; }

/// The quotient rounded down, for any n and divisor > 0.
constexpr std::int64_t floor_div(std::int64_t n, std::int64_t divisor) {
    return n / divisor - (n % divisor < 0 ? 1 : 0);
}

/// Part `index`, from 0, of `total` split into `parts` nearly equal ones that add up exactly.
constexpr std::int64_t even_share(std::int64_t total, std::int64_t parts, std::int64_t index) {
    return total * (index + 1) / parts - total * index / parts;
}

}  // namespace redoubt
