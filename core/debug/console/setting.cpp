#include "core/debug/console/setting.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::console {
namespace {

using Pair = std::array<double, 2>;

// Here and below, adding zero makes a negative zero a plain one.
std::string text_of(double number) { return fmt::format("{}", number + 0.0); }
std::string text_of(bool on) { return on ? "on" : "off"; }
std::string text_of(const std::string& option) { return option; }
std::string text_of(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}
std::string text_of(const Pair& pair) { return text_of(pair[0]) + ' ' + text_of(pair[1]); }

std::string json_of(const auto& value) { return json::to_text(value); }
std::string json_of(Colour colour) { return json::to_text(text_of(colour)); }

std::string describe(const Range& range) {
    return fmt::format("a {}number from {} to {}", range.whole ? "whole " : "", range.low, range.high);
}
std::string describe(const Toggle& /*toggle*/) { return "on or off"; }
std::string describe(const Number& number) { return describe(number.range); }
std::string describe(const Tint& /*tint*/) { return "a colour such as #ff8000"; }
std::string describe(const Action& /*action*/) { return "no value"; }
std::string describe(const Vector& vector) {
    return fmt::format("x from {} to {} and y from {} to {}{}", vector.x.low, vector.x.high, vector.y.low,
                       vector.y.high, vector.x.whole || vector.y.whole ? ", in whole numbers" : "");
}
std::string describe(const Choice& choice) { return join_choices(choice.options); }

std::optional<double> read(const Range& range, std::string_view text) {
    const std::optional<double> number = parse_number(text);
    if (!number || *number < range.low || *number > range.high) return std::nullopt;
    if (range.whole && *number != std::floor(*number)) return std::nullopt;
    return *number + 0.0;
}

std::optional<double> read(const Number& number, std::string_view text) { return read(number.range, text); }

std::optional<bool> read(const Toggle& /*toggle*/, std::string_view text) {
    const std::string word = to_lower(text);
    if (word == "on" || word == "true" || word == "yes" || word == "1") return true;
    if (word == "off" || word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

std::optional<std::string> read(const Choice& choice, std::string_view text) {
    const auto found = std::ranges::find(choice.options, to_lower(text), to_lower);
    return found == choice.options.end() ? std::nullopt : std::optional(*found);
}

std::optional<Colour> read(const Tint& /*tint*/, std::string_view text) {
    const bool is_marked = text.starts_with('#');
    std::string digits(text.substr(is_marked ? 1 : 0));
    if (is_marked && digits.size() == 3)
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    std::uint32_t hex = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, hex, 16).ptr != end) return std::nullopt;
    return rgb(hex);
}

std::optional<Pair> read(const Vector& vector, std::string_view text) {
    const std::vector<std::string_view> parts =
        text.find(',') == std::string_view::npos ? split_words(text) : split(text, ',');
    if (parts.size() != 2) return std::nullopt;
    const std::optional<double> x = read(vector.x, trim(parts[0]));
    const std::optional<double> y = read(vector.y, trim(parts[1]));
    return x && y ? std::optional(Pair{*x, *y}) : std::nullopt;
}

/// Calls `use` with the setting's control, unless that is an action.
void with_value(const Setting& setting, const auto& use) {
    std::visit(
        [&](const auto& control) {
            if constexpr (requires { control.value; }) use(control);
        },
        setting.control);
}

}  // namespace

std::string value_text(const Setting& setting) {
    std::string text;
    with_value(setting, [&](const auto& control) { text = text_of(control.value.get()); });
    return text;
}

JsonText value_json(const Setting& setting) {
    JsonText value{"null"};
    with_value(setting, [&](const auto& control) { value.text = json_of(control.value.get()); });
    return value;
}

std::string accepted_values(const Setting& setting) {
    return std::visit([](const auto& control) { return describe(control); }, setting.control);
}

Result<std::function<void()>> parse_value(const Setting& setting, std::string_view text) {
    if (setting.is_action())
        return Diagnostic{"bad-value",
                          fmt::format("{0} is an action and has no value; 'do {0}' runs it", setting.path)};
    std::function<void()> assign;
    with_value(setting, [&](const auto& control) {
        if (const auto value = read(control, unquoted(text)))
            assign = [set = control.value.set, content = *value] { set(content); };
    });
    if (assign) return assign;
    return Diagnostic{"bad-value", fmt::format("{} takes {}{}", setting.path, accepted_values(setting),
                                               text.empty() ? "" : ", not " + quote(text))};
}

std::string_view unquoted(std::string_view text) {
    const bool is_quoted =
        text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace redoubt::console
