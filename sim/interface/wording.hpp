#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/math/tick.hpp"

namespace redoubt {

/// "1 wave" or "3 waves".
std::string counted(std::int64_t count, std::string_view noun);

/// "1:10", or "1:02:03" from an hour on.
std::string clock_time(Tick time);

/// "tick 4200 (1:10)".
std::string describe_tick(Tick tick);

}  // namespace redoubt
