#pragma once

#include <compare>
#include <cstdint>

namespace redoubt {

/// A whole number of some unit. Quantities with different tags do not mix.
template <class Tag>
struct Quantity {
    std::int64_t raw = 0;

    friend constexpr bool operator==(Quantity a, Quantity b) { return a.raw == b.raw; }
    friend constexpr bool operator<(Quantity a, Quantity b) { return a.raw < b.raw; }
    friend constexpr bool operator>(Quantity a, Quantity b) { return a.raw > b.raw; }
    friend constexpr bool operator<=(Quantity a, Quantity b) { return a.raw <= b.raw; }
    friend constexpr bool operator>=(Quantity a, Quantity b) { return a.raw >= b.raw; }

    friend constexpr Quantity operator-(Quantity a) { return {-a.raw}; }
    friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.raw + b.raw}; }
    friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.raw - b.raw}; }
    friend constexpr Quantity operator%(Quantity a, Quantity b) { return {a.raw % b.raw}; }
    friend constexpr Quantity operator*(Quantity a, std::int64_t factor) { return {a.raw * factor}; }
    friend constexpr Quantity operator/(Quantity a, std::int64_t divisor) { return {a.raw / divisor}; }
    friend constexpr std::int64_t operator/(Quantity a, Quantity b) { return a.raw / b.raw; }
    friend constexpr Quantity abs(Quantity a) { return {a.raw < 0 ? -a.raw : a.raw}; }

    constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
    constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
};

/// Seconds or a factor, in millionths: for the values that are multiplied before they are rounded.
using Millionths = Quantity<struct MillionthsTag>;
inline constexpr Millionths kOneWhole{1'000'000};

}  // namespace redoubt
