#pragma once

#include <cstdint>
#include <string>

namespace redoubt::measure {

/// Three digits and a unit: "0.72 ns", "61.2 ns", "1.25 ms".
std::string short_time(double time_ns);

/// "96 B" or "349.3 KiB".
std::string short_bytes(std::int64_t bytes);

}  // namespace redoubt::measure
