#include "sim/interface/wording.hpp"

#include <fmt/format.h>

namespace redoubt {

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string clock_time(Tick time) {
    const std::int64_t seconds = time / kSecond;
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string describe_tick(Tick tick) { return fmt::format("tick {} ({})", tick.raw, clock_time(tick)); }

}  // namespace redoubt
