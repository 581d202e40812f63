#include "sim/tools/measure/amounts.hpp"

#include <string_view>

#include <fmt/format.h>

namespace redoubt::measure {

std::string short_time(double time_ns) {
    std::string_view unit = "ns";
    for (const std::string_view larger : {"us", "ms", "s"}) {
        if (time_ns < 999.5) break;
        time_ns /= 1000;
        unit = larger;
    }
    const int decimals = static_cast<int>(time_ns < 99.95) + static_cast<int>(time_ns < 9.995);
    return fmt::format("{:.{}f} {}", time_ns, decimals, unit);
}

std::string short_bytes(std::int64_t whole_bytes) {
    auto bytes = static_cast<double>(whole_bytes);
    std::string_view unit = "B";
    for (const std::string_view larger : {"KiB", "MiB", "GiB"}) {
        if (bytes < 1024) break;
        bytes /= 1024;
        unit = larger;
    }
    return fmt::format("{:.{}f} {}", bytes, unit == "B" ? 0 : 1, unit);
}

}  // namespace redoubt::measure
