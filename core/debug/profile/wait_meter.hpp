#pragma once

#include <cstdint>

#include "core/debug/profile/clock.hpp"

namespace redoubt::profile {

/// Measures how long a thread was off its core, as the time that has passed less the CPU time that it used.
///
/// CPU time costs too much to read at every mark, so it is read only at the first mark past a deadline. A
/// wait that is longer than the time to the deadline always crosses it, and so lies right before that very
/// mark.
class WaitMeter {
public:
    /// The time to the deadline. A shorter wait could lie in any zone, and is not reported.
    static constexpr double kLeastWaitNs = 100'000;

    explicit WaitMeter(const ClockModel& clock) : clock_(clock) {}

    /// Starts measuring on the calling thread, and returns the clock's reading.
    std::int64_t start();

    /// Reads the clock. Past the deadline it starts again, so that no wait up to now is ever reported.
    std::int64_t resume();

    /// The time off the core between the start and `reading`, in the clock's units.
    std::int64_t wait_before(std::int64_t reading) const;

    /// It is never reached if the clock has no CPU time.
    std::int64_t deadline() const { return deadline_; }

private:
    ClockModel clock_;
    std::int64_t start_reading_ = 0;
    std::int64_t start_cpu_ns_ = 0;
    std::int64_t deadline_ = INT64_MAX;
};

}  // namespace redoubt::profile
