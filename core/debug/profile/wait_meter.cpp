#include "core/debug/profile/wait_meter.hpp"

namespace redoubt::profile {

std::int64_t WaitMeter::start() {
    if (clock_.cpu_time_ns == nullptr) return clock_.now();

    // A system call is a likely place to lose the core. In this order, that wait is on neither clock.
    start_cpu_ns_ = clock_.cpu_time_ns();
    start_reading_ = clock_.now();
    deadline_ = start_reading_ + static_cast<std::int64_t>(kLeastWaitNs / clock_.unit_ns);
    return start_reading_;
}

std::int64_t WaitMeter::resume() {
    const std::int64_t reading = clock_.now();
    return reading < deadline_ ? reading : start();
}

std::int64_t WaitMeter::wait_before(std::int64_t reading) const {
    if (reading < deadline_) return 0;
    const double passed_ns = static_cast<double>(reading - start_reading_) * clock_.unit_ns;
    const double wait_ns = passed_ns - static_cast<double>(clock_.cpu_time_ns() - start_cpu_ns_);
    return wait_ns < kLeastWaitNs ? 0 : static_cast<std::int64_t>(wait_ns / clock_.unit_ns);
}

}  // namespace redoubt::profile
