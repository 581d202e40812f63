#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/io/result.hpp"
#include "core/math/tick.hpp"

namespace redoubt {

/// How many ticks of a simulation make a second.
struct TickRate {
    Tick second = kSecond;
};

/// Reads "150" (ticks), "2.5s", "1:23" or "1:02:03", to the nearest tick and at most kMaxTick.
Result<Tick> parse_time(std::string_view text, TickRate rate);

/// A time that may depend on how a play goes.
struct Moment {
    enum class Anchor : std::uint8_t { tick_zero, end, failure };

    Anchor anchor = Anchor::tick_zero;
    Tick offset{};
};

/// Reads a time, or "end" or "failure" with an optional offset, as in "failure-5s".
Result<Moment> parse_moment(std::string_view text, TickRate rate);

/// "1:10", or "1:02:03" from an hour on.
std::string clock_time(Tick time, TickRate rate);

/// "tick 4200 (1:10)".
std::string describe_tick(Tick tick, TickRate rate);

}  // namespace redoubt
