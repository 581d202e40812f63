#include "sim/interface/value.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt {
namespace {

std::string shortest_decimal(FixedPoint fixed) {
    // This many tell apart the values of any scale.
    constexpr int kMostDecimals = 10;
    for (int decimals = 0;; ++decimals) {
        std::string text = fmt::format("{:.{}f}", to_number(fixed.raw, fixed.scale), decimals);
        const std::int64_t read_back = to_nearest_units(parse_number(text).value_or(0), fixed.scale);
        if (decimals == kMostDecimals || read_back == fixed.raw) return text;
    }
}

template <class Children>
Value read_container(const json::Cursor& in) {  // NOLINT(misc-no-recursion): json::kMaxDepth bounds it.
    Children children;
    json::read(in, children);
    return Value::of_json(json::to_text(children));
}

}  // namespace

std::int64_t to_nearest_units(double number, UnitScale scale) {
    constexpr double kMax = 0x1p62;
    const double units = number * scale.units / scale.per;
    return std::isnan(units) ? 0 : std::llround(std::clamp(units, -kMax, kMax));
}

double to_number(std::int64_t units, UnitScale scale) {
    return static_cast<double>(units) * scale.per / scale.units;
}

Result<std::int64_t> parse_units(std::string_view word, UnitScale scale) {
    const std::optional<double> number = parse_number(word);
    if (!number) return Diagnostic{"bad-value", fmt::format("expected a number, not {}", quote(word))};
    const std::int64_t units = to_nearest_units(*number, scale);
    if (std::abs(units) <= kMaxExactInteger) return units;
    return Diagnostic{"limit", fmt::format("{} is past the limit of any value, {:.0f}", quote(word),
                                           std::floor(to_number(kMaxExactInteger, scale)))};
}

bool satisfies(std::partial_ordering order, std::string_view comparison) {
    if (comparison == "!=") return std::is_neq(order);
    if (std::is_eq(order)) return comparison.ends_with('=');
    return comparison.starts_with('<') ? std::is_lt(order) : comparison.starts_with('>') && std::is_gt(order);
}

Value Value::of_json(std::string text) {
    Value value;
    value.held_ = Json{std::make_shared<const std::string>(std::move(text))};
    return value;
}

std::optional<bool> Value::boolean() const {
    const auto* truth = std::get_if<bool>(&held_);
    return truth != nullptr ? std::optional(*truth) : std::nullopt;
}

std::optional<std::int64_t> Value::integer() const {
    const auto* whole = std::get_if<std::int64_t>(&held_);
    return whole != nullptr ? std::optional(*whole) : std::nullopt;
}

std::optional<double> Value::number() const {
    if (const auto* whole = std::get_if<std::int64_t>(&held_)) return static_cast<double>(*whole);
    if (const auto* large = std::get_if<std::uint64_t>(&held_)) return static_cast<double>(*large);
    if (const auto* real = std::get_if<double>(&held_)) return *real;
    if (const auto* fixed = std::get_if<FixedPoint>(&held_)) return to_number(fixed->raw, fixed->scale);
    return std::nullopt;
}

std::optional<FixedPoint> Value::fixed_point() const {
    const auto* fixed = std::get_if<FixedPoint>(&held_);
    return fixed != nullptr ? std::optional(*fixed) : std::nullopt;
}

std::optional<std::string_view> Value::word() const {
    const auto* text = std::get_if<Word>(&held_);
    return text != nullptr ? std::optional<std::string_view>(**text) : std::nullopt;
}

bool Value::operator==(const Value& other) const { return std::is_eq(*this <=> other); }

std::partial_ordering Value::operator<=>(const Value& other) const {
    // Unlike a double, this holds every integer exactly.
    const auto exact = [](const Value& value) -> long double {
        if (const auto* large = std::get_if<std::uint64_t>(&value.held_)) return *large;
        return value.integer() ? static_cast<long double>(*value.integer()) : *value.number();
    };
    if (number() && other.number()) return exact(*this) <=> exact(other);
    if (held_.index() != other.held_.index()) return std::partial_ordering::unordered;
    if (const auto* json = std::get_if<Json>(&held_))
        return *json->text <=> *std::get<Json>(other.held_).text;
    return word() ? word() <=> other.word() : boolean() <=> other.boolean();
}

std::optional<std::vector<std::pair<std::string, Value>>> Value::parts() const {
    const auto* json = std::get_if<Json>(&held_);
    if (json == nullptr) return std::nullopt;
    std::vector<std::pair<std::string, Value>> found;
    if (json->text->starts_with('[')) {
        for (auto items = json::from_text<std::vector<Value>>(*json->text); Value & item : *items)
            found.emplace_back(fmt::format("[{}]", found.size()), std::move(item));
    } else {
        found = *json::from_text<decltype(found)>(*json->text);
        for (auto& [key, member] : found) key = fmt::format(".{}", key);
    }
    return found;
}

std::string Value::exact_text() const {
    if (is_null()) return "none";
    if (const std::optional<std::string_view> text = word()) return printable(*text);
    return json::to_text(*this);
}

std::string to_string(const Value& value) {
    const auto* fixed = std::get_if<FixedPoint>(&value.held_);
    return fixed != nullptr ? shortest_decimal(*fixed) : value.exact_text();
}

void write_json(json::Writer& out, const Value& value) {
    if (const std::optional<std::int64_t> whole = value.integer())
        out.value(*whole);
    else if (const auto* large = std::get_if<std::uint64_t>(&value.held_))
        out.literal(std::to_string(*large));
    else if (const std::optional<double> real = value.number())
        out.value(*real);
    else if (const std::optional<std::string_view> text = value.word())
        out.value(*text);
    else if (const auto* json = std::get_if<Value::Json>(&value.held_))
        out.literal(*json->text);
    else if (value.is_null())
        out.null();
    else
        out.value(std::get<bool>(value.held_));
}

// NOLINTNEXTLINE(misc-no-recursion): json::kMaxDepth bounds it.
void read_json(const json::Cursor& in, Value& value) {
    const json::Type type = in.value().type();
    if (const std::optional<std::int64_t> whole = in.value().integer())
        value = Value(*whole);
    else if (type == json::Type::number && parse_unsigned(in.value().digits()))
        value = Value(*parse_unsigned(in.value().digits()));
    else if (type == json::Type::array)
        value = read_container<std::vector<Value>>(in);
    else if (type == json::Type::object)
        value = read_container<std::map<std::string, Value>>(in);
    else if (const std::optional<double> real = in.value().number())
        value = Value(*real);
    else if (type == json::Type::number)  // JSON has no way to write a NaN or an infinity, but as a word.
        value = Value(std::string(in.value().digits()));
    else if (type == json::Type::boolean)
        value = Value(in.boolean());
    else if (type != json::Type::null)
        value = Value(std::string(in.string()));
}

}  // namespace redoubt
