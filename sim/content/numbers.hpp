#pragma once

#include <cstdint>

#include "sim/rules/units.hpp"

namespace redoubt {

/// How a number that people write relates to an integer of the rules: integer = number * units / per.
struct UnitScale {
    std::int64_t units = 1;
    std::int64_t per = 1;
};

/// The scale of each type: seconds, tiles, tiles a second, hp, probability, or a plain count.
template <class T>
inline constexpr UnitScale kScale{};
template <>
inline constexpr UnitScale kScale<Tick>{kSecond.raw};
template <>
inline constexpr UnitScale kScale<Length>{kTile.raw};
template <>
inline constexpr UnitScale kScale<Speed>{kTile.raw, kSecond.raw};
template <>
inline constexpr UnitScale kScale<Hp>{kOneHp.raw};
template <>
inline constexpr UnitScale kScale<Chance>{kCertain.raw};
template <>
inline constexpr UnitScale kScale<Millionths>{kOneWhole.raw};

/// A fraction rounded to 7 significant digits. A whole number stays as it is.
double without_noise(double number);

/// The nearest integer, halves away from zero, to a number from a game file. A fraction is first rounded to 7
/// significant digits, which removes float32 noise. Saturates at +-2^62.
std::int64_t to_units(double number, UnitScale scale);

/// The same without that first rounding, so that what `to_number` gives always reads back as it was.
std::int64_t to_nearest_units(double number, UnitScale scale);

/// The number that an integer of the rules stands for.
double to_number(std::int64_t units, UnitScale scale);

}  // namespace redoubt
