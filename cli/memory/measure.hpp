#pragma once

#include <string>
#include <vector>

#include "cli/measure/axis.hpp"
#include "cli/measure/subject.hpp"
#include "core/memory/tracker/findings.hpp"
#include "core/memory/usage.hpp"

namespace redoubt::cli {

/// A stretch of ticks.
struct MemoryPoint {
    memory::Fullest fullest{};
    std::int64_t resident_bytes = 0;
    std::int64_t allocations = 0;
    std::int64_t max_allocations = 0;  ///< In one tick.
    Population most{};
};

struct AllocatorUse {
    std::string_view name;
    memory::Usage last{};
    memory::Usage fullest{};  ///< Of the ends of the points.
    Tick tick{};              ///< Of that one.
};

/// Where the memory of one play went.
struct MemoryUseOfPlay {
    std::string subject{};                 ///< What `write_subject` wrote, as an object.
    std::optional<std::string> failure{};  ///< If the play failed its own checks.
    std::int64_t ticks = 0;
    std::int64_t ticks_per_point = 1;
    std::vector<MemoryPoint> points{};
    WaveStarts wave_starts{};
    std::vector<AllocatorUse> allocators{};
    std::int64_t resident_at_start = 0;
    std::int64_t quiet_ticks = 0;
    std::int64_t max_allocations = 0;
    Tick busiest_tick{};
    memory::Findings found{};
};

/// Plays a subject under a tracker. The figures depend on the play alone, and not on the file that held it.
MemoryUseOfPlay measure_memory(const Subject& subject);

/// Whether this program's new and delete report to a tracker.
bool tracker_sees_heap();

}  // namespace redoubt::cli
