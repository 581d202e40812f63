#include "sim/village/content/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace redoubt {
namespace {

constexpr int kSignificantDigits = 7;

bool is_whole(double number) { return number == std::trunc(number); }

/// digits / 10^places.
struct Decimal {
    std::int64_t digits = 0;
    int places = 0;
};

/// The magnitude of a finite number, to 7 significant digits.
Decimal to_decimal(double number) {
    std::array<char, 16> text{};  // Like "1.234567e-05".
    const char* const end = std::to_chars(text.data(), text.data() + text.size(), std::abs(number),
                                          std::chars_format::scientific, kSignificantDigits - 1)
                                .ptr;
    text[1] = text[0];
    Decimal decimal;
    const char* const e = std::from_chars(&text[1], end, decimal.digits).ptr;
    int exponent = 0;
    std::from_chars(e + 2, end, exponent);
    decimal.places = kSignificantDigits - 1 + (e[1] == '-' ? exponent : -exponent);
    return decimal;
}

/// Exact up to 10^22.
double power_of_ten(int exponent) {
    double power = 1;
    for (int i = 0; i < exponent; ++i) power *= 10;
    return power;
}

}  // namespace

double without_noise(double number) {
    if (is_whole(number) || std::isnan(number)) return number;
    const auto [digits, places] = to_decimal(number);
    const double magnitude = static_cast<double>(digits) * power_of_ten(-places) / power_of_ten(places);
    return std::copysign(magnitude, number);
}

std::int64_t to_units(double number, UnitScale scale) {
    if (is_whole(number) || std::isnan(number)) return to_nearest_units(number, scale);
    const auto [digits, places] = to_decimal(number);
    if (places <= 0) return to_nearest_units(without_noise(number), scale);
    constexpr int kMaxPlaces = 16;  // With more, it is far below half a unit of any scale.
    if (places > kMaxPlaces) return 0;
    // In integers, because a decimal that lies halfway, such as 1.025 s, is a little less as a double.
    const auto divisor = static_cast<std::int64_t>(power_of_ten(places)) * scale.per;
    const std::int64_t units = round_div(digits * scale.units, divisor);
    return number < 0 ? -units : units;
}

}  // namespace redoubt
