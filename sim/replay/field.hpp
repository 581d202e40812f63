#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/io/json_writer.hpp"
#include "sim/content/numbers.hpp"
#include "sim/rules/event.hpp"
#include "sim/rules/game.hpp"
#include "sim/rules/state.hpp"

// A field of the state is one integer to the hash and the files, and a decimal or a word to people.
namespace redoubt {

template <class T>
constexpr std::int64_t to_raw(T field) {
    if constexpr (requires { field.raw; })
        return field.raw;
    else
        return static_cast<std::int64_t>(field);
}

/// `raw` must be within `raw_limits<T>()`.
template <class T>
constexpr T from_raw(std::int64_t raw) {
    if constexpr (std::is_class_v<T>)
        return T{raw};
    else
        return static_cast<T>(raw);
}

/// The least and the greatest integer that a field of this type can hold.
template <class T>
constexpr std::pair<std::int64_t, std::int64_t> raw_limits() {
    if constexpr (std::is_same_v<T, Outcome>)
        return {0, to_raw(Outcome::lost)};
    else if constexpr (std::is_same_v<T, Direction>)
        return {0, to_raw(Direction::right)};
    else if constexpr (std::is_same_v<T, EventType>)
        return {0, to_raw(EventType::impact)};
    else if constexpr (std::is_enum_v<T>)
        return raw_limits<std::underlying_type_t<T>>();
    else if constexpr (sizeof(T) == sizeof(std::int64_t))
        return {-kMaxTotal, kMaxTotal};
    else
        return {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
}

/// How people read and write a field.
struct Notation {
    enum class Style : std::uint8_t { number, boolean, outcome, direction, enemy_kind, tower_kind, hash };

    Style style = Style::number;
    UnitScale scale{};
};

template <class T>
inline constexpr Notation kNotation{Notation::Style::number, kScale<T>};
template <>
inline constexpr Notation kNotation<Tick>{};
template <>
inline constexpr Notation kNotation<bool>{Notation::Style::boolean};
template <>
inline constexpr Notation kNotation<Outcome>{Notation::Style::outcome};
template <>
inline constexpr Notation kNotation<Direction>{Notation::Style::direction};
template <>
inline constexpr Notation kNotation<EnemyKindId>{Notation::Style::enemy_kind};
template <>
inline constexpr Notation kNotation<TowerKindId>{Notation::Style::tower_kind};

/// The value of any field, with what it takes to show it.
struct FieldValue {
    std::int64_t raw = 0;
    Notation notation{};

    template <class T>
    static constexpr FieldValue of(T field) {
        return {to_raw(field), kNotation<T>};
    }
};

/// The words for the values 0, 1, 2 and on; none for a number or a hash.
std::vector<std::string_view> words_of(Notation::Style style, const Game& game);

std::string_view to_string(Outcome outcome);

/// Writes a number in tiles, hp, coins or ticks, a boolean, or a word.
void write_readable(json::Writer& out, const Game& game, FieldValue value);

/// Writes each field of a part of the state as a member of the open object.
template <class Part>
void write_readable_fields(json::Writer& out, const Game& game, const Part& part) {
    Part::fields(part, [&](const char* name, auto field) {
        write_readable(out.key(name), game, FieldValue::of(field));
    });
}

/// The same as text, with a number as short as it can be and still round to that value.
std::string to_string(const Game& game, FieldValue value);

}  // namespace redoubt
