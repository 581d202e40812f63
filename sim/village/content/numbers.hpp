#pragma once

#include <cstdint>

#include "sim/interface/value.hpp"
#include "sim/interface/view.hpp"
#include "sim/village/rules/units.hpp"

namespace redoubt {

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

}  // namespace redoubt
