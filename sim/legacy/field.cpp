#include "sim/legacy/field.hpp"

#include <array>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/legacy/hash.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt::inline legacy {
namespace {

using Style = Notation::Style;

constexpr std::array<std::string_view, 2> kBooleans{"false", "true"};
constexpr std::array<std::string_view, 3> kOutcomes{"running", "won", "lost"};
constexpr std::array<std::string_view, 5> kDirections{"none", "up", "down", "left", "right"};

std::string shortest_decimal(std::int64_t raw, UnitScale scale) {
    if (scale.units == scale.per) return std::to_string(raw);
    // The finest unit is 1/65536, so five decimals always suffice.
    constexpr int kMostDecimals = 5;
    for (int decimals = 0;; ++decimals) {
        std::string text = fmt::format("{:.{}f}", to_number(raw, scale), decimals);
        if (decimals == kMostDecimals || to_nearest_units(parse_number(text).value_or(0), scale) == raw)
            return text;
    }
}

}  // namespace

std::vector<std::string_view> words_of(Style style, const Game& game) {
    switch (style) {
        case Style::boolean: return {kBooleans.begin(), kBooleans.end()};
        case Style::outcome: return {kOutcomes.begin(), kOutcomes.end()};
        case Style::direction: return {kDirections.begin(), kDirections.end()};
        case Style::enemy_kind: return names_of(game.enemies);
        case Style::tower_kind: return names_of(game.towers);
        case Style::number:
        case Style::hash: break;
    }
    return {};
}

void write_readable(json::Writer& out, const Game& game, FieldValue value) {
    const auto [style, scale] = value.notation;
    if (style == Style::boolean)
        out.value(value.raw != 0);
    else if (style != Style::number)
        out.value(to_string(game, value));
    else if (scale.units == scale.per)
        out.value(value.raw);
    else
        out.value(to_number(value.raw, scale));
}

std::string to_string(const Game& game, FieldValue value) {
    if (value.notation.style == Style::number) return shortest_decimal(value.raw, value.notation.scale);
    if (value.notation.style == Style::hash) return to_hex(static_cast<Hash>(value.raw));
    const std::vector<std::string_view> words = words_of(value.notation.style, game);
    const bool has_word = value.raw >= 0 && value.raw < std::ssize(words);
    return has_word ? std::string(words[value.raw]) : std::to_string(value.raw);
}

}  // namespace redoubt::inline legacy
