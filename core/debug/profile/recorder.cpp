#include "core/debug/profile/recorder.hpp"

#include <span>
#include <utility>

#include "core/debug/assert.hpp"

namespace redoubt::profile {
namespace {

/// Half of a common level-1 cache.
constexpr std::size_t kBufferMarks = 1024;

/// The time to the deadline. A shorter wait could lie in any zone, and is left in.
constexpr double kLeastWaitNs = 100'000;

}  // namespace

Recorder::Recorder(const ClockModel& clock, Sink sink)
    : clock_(clock), sink_(std::move(sink)), buffer_(kBufferMarks), builder_(clock) {}

Recorder::Scope::Scope(Recorder& recorder, Wants wants) : recorder_(recorder), outer_(this_thread_buffer) {
    Mark* const first = recorder.buffer_.data();
    this_thread_buffer = {.next = wants == Wants::counters ? nullptr : first,
                          .limit = first + recorder.buffer_.size(),
                          .listener = &recorder,
                          .is_counting = wants != Wants::zones};
    recorder.restart_waits();
}

Recorder::Scope::~Scope() {
    recorder_.drain();
    this_thread_buffer = outer_;
}

void Recorder::drain() {
    ThreadBuffer& buffer = this_thread_buffer;
    if (buffer.next == nullptr) return;
    for (const Mark& mark : std::span(buffer_.data(), buffer.next)) builder_.add(mark);
    buffer.next = buffer_.data();
}

void Recorder::resume() {
    const std::int64_t reading = clock_.now();
    builder_.skip_to(reading < this_thread_buffer.deadline ? reading : restart_waits());
}

std::int64_t Recorder::restart_waits() {
    if (clock_.cpu_time_ns == nullptr) return clock_.now();
    // A system call is a likely place to lose the core. In this order, that wait is on neither clock.
    start_cpu_ns_ = clock_.cpu_time_ns();
    start_reading_ = clock_.now();
    this_thread_buffer.deadline = start_reading_ + static_cast<std::int64_t>(kLeastWaitNs / clock_.unit_ns);
    return start_reading_;
}

std::int64_t Recorder::wait_before(std::int64_t reading) const {
    if (reading < this_thread_buffer.deadline) return 0;
    const double passed_ns = static_cast<double>(reading - start_reading_) * clock_.unit_ns;
    const double wait_ns = passed_ns - static_cast<double>(clock_.cpu_time_ns() - start_cpu_ns_);
    return wait_ns < kLeastWaitNs ? 0 : static_cast<std::int64_t>(wait_ns / clock_.unit_ns);
}

void Recorder::on_flush() {
    Mark& latest = *(this_thread_buffer.next - 1);
    latest.time -= wait_before(latest.time);
    drain();
    resume();
}

void Recorder::on_frame(std::int64_t number) {
    const std::int64_t reading = clock_.now();
    const std::int64_t end = reading - wait_before(reading);
    drain();
    FrameTimes& frame = builder_.finish(end);
    frame.number = number;

    const ThreadBuffer buffer = std::exchange(this_thread_buffer, {});
    if (sink_) sink_(frame);
    this_thread_buffer = buffer;

    builder_.restart();
    resume();
}

void Recorder::on_count(const Site& site, std::int64_t amount) {
    std::size_t at = reinterpret_cast<std::uintptr_t>(&site) / alignof(Site) % counters_.size();
    while (counters_[at].site != &site && counters_[at].site != nullptr) at = (at + 1) % counters_.size();
    if (std::exchange(counters_[at].site, &site) == nullptr) ++counters_used_;
    REDOUBT_ASSERT(counters_used_ <= kMostCounters);
    counters_[at].total += amount;
}

Counts Recorder::counts() const {
    Counts counts;
    for (const auto& [site, total] : counters_) {
        if (site != nullptr) counts[site->name] += total;
    }
    return counts;
}

}  // namespace redoubt::profile
