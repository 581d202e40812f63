#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/interface/words.hpp"
#include "sim/legacy/language/probe.hpp"

namespace redoubt::inline legacy {

/// A check on a play, such as "always expect home_hp >= 5".
struct Expectation {
    enum class When : std::uint8_t { at_tick, always, end };
    enum class Comparison : std::uint8_t { equal, unequal, less, at_most, greater, at_least };

    When when = When::at_tick;
    Tick tick{};
    Probe probe{};
    Comparison comparison = Comparison::equal;
    std::int64_t value = 0;
};

/// Reads a whole line: a time, "always" or "end"; an optional "expect"; then KEY OP VALUE.
Result<Expectation> parse_expectation(const Game& game, Words words);

/// As a line of a script.
std::string to_string(const Game& game, const Expectation& expectation);

/// What is wrong, if the expectation does not hold in this world.
std::optional<std::string> judge(const Expectation& expectation, const World& world, std::int64_t refused);

/// What is wrong with a timed expectation whose tick is outside a play, which starts or ended at `now`.
std::string describe_undue(const Game& game, const Expectation& expectation, Tick now);

}  // namespace redoubt::inline legacy
