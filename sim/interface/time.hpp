#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/io/result.hpp"
#include "core/math/tick.hpp"

namespace redoubt {

/// Reads "150" (ticks), "2.5s", "1:23" or "1:02:03", to the nearest tick and at most 24 hours.
Result<Tick> parse_time(std::string_view text);

/// A time that may depend on how a play goes.
struct Moment {
    enum class Anchor : std::uint8_t { tick_zero, end, failure };

    Anchor anchor = Anchor::tick_zero;
    Tick offset{};
};

/// Reads a time, or "end" or "failure" with an optional offset, as in "failure-5s".
Result<Moment> parse_moment(std::string_view text);

/// "1:10", or "1:02:03" from an hour on.
std::string clock_time(Tick time);

/// "tick 4200 (1:10)".
std::string describe_tick(Tick tick);

}  // namespace redoubt
