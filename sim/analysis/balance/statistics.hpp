#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace redoubt::balance {

/// A share, and the range that holds the true one 19 times in 20.
struct Rate {
    double value = 0;
    double low = 0;
    double high = 1;
};

/// With Wilson's interval, which stays sensible at none and at all. `trials` is above zero.
inline Rate rate_of(std::int64_t successes, std::int64_t trials) {
    constexpr double kZ = 1.959964;
    const auto n = static_cast<double>(trials);
    const auto k = static_cast<double>(successes);
    const double centre = (k + kZ * kZ / 2) / (n + kZ * kZ);
    const double reach = kZ * std::sqrt(k * (n - k) / n + kZ * kZ / 4) / (n + kZ * kZ);
    return {k / n, successes == 0 ? 0 : centre - reach, successes == trials ? 1 : centre + reach};
}

/// The middle of some values, and the range that leaves out a tenth at either end.
struct Band {
    std::int64_t low = 0;
    std::int64_t median = 0;
    std::int64_t high = 0;
};

/// Sorts the values, of which there is at least one.
inline Band band_of(std::span<std::int64_t> values) {
    std::ranges::sort(values);
    const std::size_t tenth = values.size() / 10;
    return {values[tenth], values[(values.size() - 1) / 2], values[values.size() - 1 - tenth]};
}

}  // namespace redoubt::balance
