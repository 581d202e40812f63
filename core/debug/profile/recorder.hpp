#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "core/debug/profile/frame_builder.hpp"

namespace redoubt::profile {

/// Totals by name.
using Counts = std::map<std::string_view, std::int64_t>;

/// Listens to the zones, counters and frame marks of one thread at a time. It takes no lock and allocates
/// nothing once it is made, and its own time is left out of every zone.
///
/// So is the time that the thread waits for a core: what has passed, less the CPU time that it used. CPU time
/// costs too much to read at every mark, so it is read only at the first mark past a deadline. A wait that is
/// longer than the time to the deadline always crosses it, and so lies right before that very mark.
class Recorder final : private Listener {
public:
    /// Gets each frame at its mark, on the marking thread. Nothing that it does is recorded.
    using Sink = std::function<void(const FrameTimes& frame)>;

    /// Counting takes time that no one subtracts, so the best figures come from doing one at a time.
    enum class Wants : std::uint8_t { zones, counters, both };

    Recorder(const ClockModel& clock, Sink sink);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() = default;

    /// While it lives, the recorder listens to this thread.
    class Scope {
    public:
        explicit Scope(Recorder& recorder, Wants wants = Wants::both);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Recorder& recorder_;
        ThreadBuffer outer_;
    };

    const CallTree& tree() const { return builder_.tree(); }
    Counts counts() const;

private:
    static constexpr std::size_t kMostCounters = 512;

    struct Counter {
        const Site* site = nullptr;
        std::int64_t total = 0;
    };

    void on_flush() override;
    void on_count(const Site& site, std::int64_t amount) override;
    void on_frame(std::int64_t number) override;

    /// Empties this thread's buffer into the frame.
    void drain();

    /// Goes on timing after the recorder's own work.
    void resume();

    /// Measures waits from now on, with a new deadline, and returns the clock's reading.
    std::int64_t restart_waits();

    /// The time off the core between that and `reading`, in the clock's units.
    std::int64_t wait_before(std::int64_t reading) const;

    ClockModel clock_;
    Sink sink_;
    std::vector<Mark> buffer_;
    FrameBuilder builder_;
    std::int64_t start_reading_ = 0;
    std::int64_t start_cpu_ns_ = 0;
    /// A hash table, so that allocations can be counted.
    std::array<Counter, 2 * kMostCounters> counters_{};
    std::size_t counters_used_ = 0;
};

}  // namespace redoubt::profile
