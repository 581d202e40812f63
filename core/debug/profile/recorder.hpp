#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/debug/profile/counters.hpp"
#include "core/debug/profile/frame_builder.hpp"
#include "core/debug/profile/wait_meter.hpp"

namespace redoubt::profile {

/// Listens to the zones, counters and frame marks of one thread at a time. It takes no lock and allocates
/// nothing once it is made, and its own time is left out of every zone.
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
        Tap outer_;
    };

    const CallTree& tree() const { return builder_.tree(); }
    Counts counts() const { return counters_.totals(); }

private:
    void on_flush() override;
    void on_count(const Site& site, std::int64_t amount) override { counters_.add(site, amount); }
    void on_frame(std::int64_t number) override;

    /// Empties this thread's buffer into the frame.
    void drain();

    /// Goes on timing after the recorder's own work.
    void resume();

    std::int64_t (*now_)();
    Sink sink_;
    std::vector<Mark> buffer_;
    FrameBuilder builder_;
    WaitMeter waits_;
    Counters counters_;
};

}  // namespace redoubt::profile
