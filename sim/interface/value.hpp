#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/io/json_fields.hpp"

namespace redoubt {

/// How a number that people write relates to an integer of the rules: integer = number * units / per.
struct UnitScale {
    std::int32_t units = 1;
    std::int32_t per = 1;
};

/// The nearest integer of the rules, halves away from zero. It saturates at +-2^62.
std::int64_t to_nearest_units(double number, UnitScale scale);

/// The number that an integer of the rules stands for.
double to_number(std::int64_t units, UnitScale scale);

/// The largest integer that every reader of JSON keeps exact.
inline constexpr std::int64_t kMaxExactInteger = (std::int64_t{1} << 53) - 1;

/// Reads a number that a user wrote as the nearest integer of the rules.
Result<std::int64_t> parse_units(std::string_view word, UnitScale scale);

/// A number that a simulation keeps as an integer of a finer unit.
struct FixedPoint {
    std::int64_t raw;
    UnitScale scale;
};

/// The longer first, since they begin with the shorter.
inline constexpr std::array<std::string_view, 6> kComparisons{"==", "!=", "<=", ">=", "<", ">"};

/// Whether two things in that order satisfy one of those.
bool satisfies(std::partial_ordering order, std::string_view comparison);

/// One field of a state, which may hold millions: null, a boolean, a number, a word or any other JSON.
class Value {
public:
    Value() = default;
    explicit Value(bool boolean) : held_(boolean) {}
    explicit Value(std::int64_t integer) : held_(integer) {}
    explicit Value(std::uint64_t large) : held_(large) {}  ///< For one past the range of `integer`.
    explicit Value(double real) : held_(real) {}
    explicit Value(FixedPoint fixed) : held_(fixed) {}
    explicit Value(std::string word) : held_(std::make_shared<const std::string>(std::move(word))) {}

    /// An array or an object. Two are equal if their texts are.
    static Value of_json(std::string text);

    bool is_null() const { return held_.index() == 0; }

    /// Each is empty if the value is of another type. `number` takes every kind of number.
    std::optional<bool> boolean() const;
    std::optional<std::int64_t> integer() const;
    std::optional<double> number() const;
    std::optional<FixedPoint> fixed_point() const;
    std::optional<std::string_view> word() const;

    /// Numbers compare by value, so 1 is 1.0.
    bool operator==(const Value& other) const;

    /// Numbers are ordered among themselves, and so are words.
    std::partial_ordering operator<=>(const Value& other) const;

    /// An order of all values, for ids of any type.
    friend bool sorts_before(const Value& a, const Value& b) {
        const std::partial_ordering order = a <=> b;
        return order == std::partial_ordering::unordered ? a.held_.index() < b.held_.index()
                                                         : std::is_lt(order);
    }

    /// For people. Null is "none", and a fixed-point number has the fewest digits that round to its value.
    friend std::string to_string(const Value& value);

    /// In JSON, a fixed-point number is exact. The keys of an object that is read are sorted.
    friend void write_json(json::Writer& out, const Value& value);
    friend void read_json(const json::Cursor& in, Value& value);

    /// What an array or an object holds, each with the step of a path that leads to it: "[2]" or ".x".
    std::optional<std::vector<std::pair<std::string, Value>>> parts() const;

    /// As JSON has it, but with no quotes around a word.
    std::string exact_text() const;

private:
    using Word = std::shared_ptr<const std::string>;

    struct Json {
        Word text;
    };

    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, FixedPoint, Word, Json> held_;
};

}  // namespace redoubt
