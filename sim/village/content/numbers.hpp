#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/io/json_writer.hpp"
#include "core/io/result.hpp"
#include "sim/interface/value.hpp"
#include "sim/village/rules/units.hpp"

namespace redoubt {

/// The scale of each type: seconds, tiles, tiles a second, hp, probability, or a plain count.
template <class T>
inline constexpr UnitScale kScale{};
template <>
inline constexpr UnitScale kScale<Tick>{kSecond.raw};
template <>
inline constexpr UnitScale kScale<Length>{kTile.raw};
template <>
inline constexpr UnitScale kScale<Speed>{kTile.raw, kSecond.raw};
template <>
inline constexpr UnitScale kScale<Hp>{kOneHp.raw};
template <>
inline constexpr UnitScale kScale<Chance>{kCertain.raw};
template <>
inline constexpr UnitScale kScale<Millionths>{kOneWhole.raw};

/// A quantity as people write it.
template <class Tag>
double to_number(Quantity<Tag> quantity) {
    return to_number(quantity.raw, kScale<Quantity<Tag>>);
}

/// A fraction rounded to 7 significant digits. A whole number stays as it is.
double without_noise(double number);

/// The nearest integer, halves away from zero, to a number from a game file. A fraction is first rounded to 7
/// significant digits, which removes float32 noise. Saturates at +-2^62.
std::int64_t to_units(double number, UnitScale scale);

/// One sort of number in the game files: its unit, its range, and how it becomes an integer of the rules.
struct NumberType {
    enum class Rule : std::uint8_t {
        rounded,   ///< Rounds to the nearest unit.
        positive,  ///< The same, and zero is an error.
        duration,  ///< The same, and less than one unit counts as one.
        reach,     ///< The same, and any negative number is EnemyKind::kNoHealing.
        chance,    ///< The same, and more than `max` counts as `max`.
        up,        ///< Rounds up, so that n times the result is at least n times the number.
        down,      ///< Rounds down, so that it is at most that.
        whole,     ///< Takes no fraction and no zero.
        counting,  ///< Takes no fraction.
    };

    Rule rule = Rule::rounded;
    UnitScale scale{};
    std::int64_t max = 0;     ///< In units of the rules.
    std::string_view unit{};  ///< As it follows a number in a message.
    double min = 0;           ///< As people write it.
    std::int64_t step = 1;    ///< What lies between two units goes `up` to a multiple of this.

    bool is_integer() const { return rule == Rule::whole || rule == Rule::counting; }

    /// The least integer of the rules that any number gives.
    std::int64_t min_units() const;
};

/// A number as a file gives it.
struct WrittenNumber {
    double number = 0;
    bool is_exact = false;  ///< It was a ratio, so it has no noise to remove.
};

/// Reads a number in quotes: a decimal, or a ratio of whole numbers such as "1/60".
std::optional<WrittenNumber> parse_quoted_number(std::string_view text);

/// The integer of the rules for a number. The error has no position, and its message follows a key's name.
Result<std::int64_t> read_units(const NumberType& type, WrittenNumber written);

/// Writes the shortest decimal that reads back as `units`, or a ratio if 7 digits are too few.
void write_units(json::Writer& out, const NumberType& type, std::int64_t units);

}  // namespace redoubt
