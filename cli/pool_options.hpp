#pragma once

#include "cli/arguments.hpp"
#include "core/process/pool.hpp"

namespace redoubt::cli {

inline constexpr Option kJobs{"-j,--jobs", "N", "How many to play at once (default: one for each core)"};
inline constexpr Option kTimeout{"--timeout", "SECONDS", "How much real time one play may take (default 60)"};
inline constexpr Option kMemoryLimit{"--memory-limit", "SIZE",
                                     "How much memory one play may take, such as 512M (default 4G)"};

Result<PoolLimits> parse_limits(const Arguments& arguments);

/// Reads "60", "2.5s", "500ms" or "10m" as milliseconds.
Result<std::int64_t> parse_wall_time(std::string_view text);

/// Reads "2ms", "500us", "80ns" or "1s" as nanoseconds.
Result<std::int64_t> parse_short_time(std::string_view text);

/// Reads "4G", "512MB" or "1.5GiB" as bytes. Each unit is 1,024 of the one before.
Result<std::int64_t> parse_bytes(std::string_view text);

}  // namespace redoubt::cli
