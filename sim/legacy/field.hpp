#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/io/json_writer.hpp"
#include "sim/village/content/numbers.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/raw.hpp"
#include "sim/village/rules/state.hpp"

// A field of the state is one integer to the hash and the files, and a decimal or a word to people.
namespace redoubt::inline legacy {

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

}  // namespace redoubt::inline legacy
