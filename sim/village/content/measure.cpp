#include "sim/village/content/measure.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {
namespace {

using Rule = Measure::Rule;

Diagnostic bad_value(std::string_view demand, double number) {
    return {"bad-value", fmt::format("{}, but is {}", demand, number)};
}

Diagnostic past_limit(std::string_view side, double limit, const Measure& measure, double number) {
    return {"limit", fmt::format("is {}, {} the limit of {}{}", number, side, limit, measure.unit)};
}

Result<> check_range(const Measure& measure, double number) {
    const double max = to_number(measure.max, measure.scale);
    if ((measure.rule == Rule::positive || measure.rule == Rule::whole) && number <= 0)
        return bad_value("must be more than 0", number);
    if (number < 0) return bad_value("must not be negative", number);
    if (number < measure.min) return past_limit("below", measure.min, measure, number);
    if (number > max && measure.rule != Rule::chance) return past_limit("above", max, measure, number);
    return {};
}

double value_of(Written written) { return written.is_exact ? written.number : without_noise(written.number); }

std::int64_t round_to_units(const Measure& measure, Written written) {
    // The rules with a direction have scales that are powers of two, so for them this product is exact.
    const double units = value_of(written) * static_cast<double>(measure.scale.units);
    const auto step = static_cast<double>(measure.step);
    if (measure.rule == Rule::down) return std::llround(std::floor(units));
    if (measure.rule == Rule::up)
        return std::llround(units == std::floor(units) ? units : std::ceil(units / step) * step);
    return (written.is_exact ? to_nearest_units : to_units)(written.number, measure.scale);
}

}  // namespace

std::optional<Written> parse_written(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
        const std::optional<double> number = parse_number(trim(text));
        return number ? std::optional(Written{*number}) : std::nullopt;
    }
    const std::optional<std::int64_t> above = parse_integer(trim(text.substr(0, slash)));
    const std::optional<std::int64_t> below = parse_integer(trim(text.substr(slash + 1)));
    if (!above || !below || *below <= 0) return std::nullopt;
    return Written{static_cast<double>(*above) / static_cast<double>(*below), true};
}

Result<std::int64_t> measure_in_units(const Measure& measure, Written written) {
    const double number = value_of(written);
    if (measure.rule == Rule::reach && number < 0) return EnemyKind::kNoHealing.raw;
    REDOUBT_TRY(check_range(measure, number));
    if (measure.rule == Rule::whole && written.number != std::floor(written.number))
        return bad_value("must be a whole number", written.number);

    const std::int64_t units = round_to_units(measure, written);
    if (measure.rule == Rule::positive && units == 0) return bad_value("must not round to 0", number);
    return std::clamp<std::int64_t>(units, measure.rule == Rule::duration ? 1 : 0, measure.max);
}

void write_units(json::Writer& out, const Measure& measure, std::int64_t units) {
    const double exact = to_number(units, measure.scale);
    for (const double power : {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6}) {
        const double scaled = exact * power;
        for (const double digits : {std::round(scaled), std::floor(scaled), std::ceil(scaled)}) {
            if (round_to_units(measure, {digits / power}) != units) continue;
            out.value(digits / power);
            return;
        }
    }
    const std::int64_t above = units * measure.scale.per;
    const std::int64_t common = std::gcd(above, measure.scale.units);
    out.value(fmt::format("{}/{}", above / common, measure.scale.units / common));
}

}  // namespace redoubt
