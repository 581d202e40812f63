#include "sim/village/content/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {
namespace {

using Rule = NumberType::Rule;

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

Diagnostic bad_value(std::string_view demand, double number) {
    return {"bad-value", fmt::format("{}, but is {}", demand, number)};
}

Diagnostic past_limit(std::string_view side, double limit, const NumberType& type, double number) {
    const bool is_percentage = limit == 1 && type.unit.empty() && number <= 100;
    return {"limit",
            fmt::format("is {}, {} the limit of {}{}{}", number, side, limit, type.unit,
                        is_percentage ? fmt::format("; write {}% as {:g}", number, number / 100) : "")};
}

Result<> check_range(const NumberType& type, double number) {
    const double max = to_number(type.max, type.scale);
    if ((type.rule == Rule::positive || type.rule == Rule::whole) && number <= 0)
        return bad_value("must be more than 0", number);
    if (number < 0 && type.min >= 0) return bad_value("must not be negative", number);
    if (number < type.min) return past_limit("below", type.min, type, number);
    if (number > max && type.rule != Rule::chance) return past_limit("above", max, type, number);
    return {};
}

double value_of(WrittenNumber written) {
    return written.is_exact ? written.number : without_noise(written.number);
}

std::int64_t round_to_units(const NumberType& type, WrittenNumber written) {
    // The rules with a direction have scales that are powers of two, so for them this product is exact.
    const double units = value_of(written) * static_cast<double>(type.scale.units);
    const auto step = static_cast<double>(type.step);
    if (type.rule == Rule::down) return std::llround(std::floor(units));
    if (type.rule == Rule::up) return std::llround(is_whole(units) ? units : std::ceil(units / step) * step);
    return (written.is_exact ? to_nearest_units : to_units)(written.number, type.scale);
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

std::int64_t NumberType::min_units() const {
    if (rule == Rule::reach) return EnemyKind::kNoHealing.raw;
    if (min < 0) return to_nearest_units(min, scale);
    const bool takes_zero = rule != Rule::positive && rule != Rule::duration && rule != Rule::whole;
    return std::max<std::int64_t>(to_nearest_units(min, scale), takes_zero ? 0 : 1);
}

std::optional<WrittenNumber> parse_quoted_number(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
        const std::optional<double> number = parse_number(trim(text));
        return number ? std::optional(WrittenNumber{*number}) : std::nullopt;
    }
    const std::optional<std::int64_t> above = parse_integer(trim(text.substr(0, slash)));
    const std::optional<std::int64_t> below = parse_integer(trim(text.substr(slash + 1)));
    if (!above || !below || *below <= 0) return std::nullopt;
    return WrittenNumber{static_cast<double>(*above) / static_cast<double>(*below), true};
}

Result<std::int64_t> read_units(const NumberType& type, WrittenNumber written) {
    const double number = value_of(written);
    if (type.rule == Rule::reach && number < 0) return EnemyKind::kNoHealing.raw;
    REDOUBT_TRY(check_range(type, number));
    if (type.is_integer() && !is_whole(written.number))
        return bad_value("must be a whole number", written.number);

    const std::int64_t units = round_to_units(type, written);
    if (type.rule == Rule::positive && units == 0) return bad_value("must not round to 0", number);
    return std::clamp(units, type.min_units(), type.max);
}

void write_units(json::Writer& out, const NumberType& type, std::int64_t units) {
    const double exact = to_number(units, type.scale);
    for (const double power : {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6}) {
        const double scaled = exact * power;
        for (const double digits : {std::round(scaled), std::floor(scaled), std::ceil(scaled)}) {
            if (round_to_units(type, {digits / power}) != units) continue;
            out.value(digits / power);
            return;
        }
    }
    const std::int64_t above = units * type.scale.per;
    const std::int64_t common = std::gcd(above, type.scale.units);
    out.value(fmt::format("{}/{}", above / common, type.scale.units / common));
}

}  // namespace redoubt
