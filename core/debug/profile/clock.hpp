#pragma once

#include <cstdint>

#include "core/debug/zone.hpp"

namespace redoubt::profile {

/// How readings of a clock become time, and what a zone adds to that time.
struct ClockModel {
    std::int64_t (*now)() = CycleClock::now;
    double unit_ns = 1;
    double zone_ns = 0;
    double inside_ns = 0;  ///< The part of `zone_ns` that falls between the zone's own two readings.

    /// The thread's CPU time. If it is given, zones leave out the time that a thread spends off its core.
    std::int64_t (*cpu_time_ns)() = nullptr;

    static void fields(auto& self, auto&& field) {
        field("zone_ns", self.zone_ns);
        field("inside_ns", self.inside_ns);
    }
};

/// Measures the CycleClock in a few hundredths of a second. Keeping the fastest of some runs also keeps the
/// luckiest readings, so empty zones are timed in the same way, as the fastest of `runs`.
ClockModel measure_clock(int runs = 1);

}  // namespace redoubt::profile
