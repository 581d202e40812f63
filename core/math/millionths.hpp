#pragma once

#include "core/math/quantity.hpp"

namespace redoubt {

/// Seconds or a factor, in millionths: for the values that are multiplied before they are rounded.
using Millionths = Quantity<struct MillionthsTag>;
inline constexpr Millionths kOneWhole{1'000'000};

}  // namespace redoubt
