#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/interface/state.hpp"
#include "sim/village/content/numbers.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/raw.hpp"
#include "sim/village/rules/state.hpp"

// A field of the state is one integer to the hash and the files, and a decimal or a word to people.
namespace redoubt {

/// How people read and write a field.
struct Notation {
    enum class Style : std::uint8_t { number, boolean, outcome, direction, enemy_kind, tower_kind };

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

/// What the integer of a field stands for: a number in tiles, hp, coins or ticks, a boolean, or a word.
Value to_value(const Game& game, Notation notation, std::int64_t raw);

/// Reads a word as the integer of a field in that notation. A number is rounded to the field's unit.
Result<std::int64_t> parse_field(const Game& game, Notation notation, std::string_view word);

/// Every field of a state as its value. The state may have any flaw.
GameState to_game_state(const Game& game, const State& state);

}  // namespace redoubt
