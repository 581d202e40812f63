#include "core/debug/profile/recorder.hpp"

#include <span>
#include <utility>

namespace redoubt::profile {
namespace {

/// Half of a common level-1 cache.
constexpr std::size_t kBufferMarks = 1024;

}  // namespace

Recorder::Recorder(const ClockModel& clock, Sink sink)
    : now_(clock.now), sink_(std::move(sink)), buffer_(kBufferMarks), builder_(clock), waits_(clock) {}

Recorder::Scope::Scope(Recorder& recorder, Wants wants) : recorder_(recorder), outer_(this_thread_tap) {
    Mark* const first = recorder.buffer_.data();
    recorder.waits_.start();
    this_thread_tap = {.next = wants == Wants::counters ? nullptr : first,
                       .limit = first + recorder.buffer_.size(),
                       .deadline = recorder.waits_.deadline(),
                       .listener = &recorder,
                       .is_counting = wants != Wants::zones};
}

Recorder::Scope::~Scope() {
    recorder_.drain();
    this_thread_tap = outer_;
}

void Recorder::drain() {
    Tap& tap = this_thread_tap;
    if (tap.next == nullptr) return;
    for (const Mark& mark : std::span(buffer_.data(), tap.next)) builder_.add(mark);
    tap.next = buffer_.data();
}

void Recorder::resume() {
    builder_.skip_to(waits_.resume());
    this_thread_tap.deadline = waits_.deadline();
}

void Recorder::on_flush() {
    Mark& latest = *(this_thread_tap.next - 1);
    latest.time -= waits_.wait_before(latest.time);
    drain();
    resume();
}

void Recorder::on_frame(std::int64_t number) {
    const std::int64_t reading = now_();
    const std::int64_t end = reading - waits_.wait_before(reading);
    drain();
    FrameTimes& frame = builder_.finish(end);
    frame.number = number;

    const Tap tap = std::exchange(this_thread_tap, {});
    if (sink_) sink_(frame);
    this_thread_tap = tap;

    builder_.restart();
    resume();
}

}  // namespace redoubt::profile
