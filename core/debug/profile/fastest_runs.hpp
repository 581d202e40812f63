#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "core/debug/assert.hpp"
#include "core/debug/profile/frame.hpp"

namespace redoubt::profile {

/// Picks each frame's fastest run, of several that do the same work. Noise strikes another frame in each run
/// and so goes, while a frame that is really slow is slow in all.
class FastestRuns {
public:
    using Sink = std::function<void(const FrameTimes& fastest)>;

    /// `sink` gets the frames in order, each as soon as the last run has added it.
    FastestRuns(int runs, Sink sink) : sink_(std::move(sink)), runs_(runs) { REDOUBT_ASSERT(runs >= 1); }

    /// Adds a run's next frame. No run may get ahead of the one before it.
    void add(int run, const FrameTimes& frame) {
        REDOUBT_ASSERT(run == 0 || runs_[run].frames < runs_[run - 1].frames);
        const std::size_t place = runs_[run].frames - runs_.back().frames;
        runs_[run].add(frame);
        if (run == 0) {
            waiting_bytes_ += bytes_of(waiting_.emplace_back(frame));
        } else if (FrameTimes& best = waiting_[place]; frame.total_ns < best.total_ns) {
            waiting_bytes_ += bytes_of(frame) - bytes_of(best);
            best = frame;
        }

        if (run + 1 < std::ssize(runs_)) return;
        sink_(waiting_.front());
        waiting_bytes_ -= bytes_of(waiting_.front());
        waiting_.pop_front();
    }

    /// The size of what waits for later runs. To bound it, have the runs take turns.
    std::size_t waiting_bytes() const { return waiting_bytes_; }

    /// All the frames of each run, noise and all.
    const std::vector<FrameSum>& runs() const { return runs_; }

private:
    static std::size_t bytes_of(const FrameTimes& frame) {
        return sizeof(frame) + frame.spans.size() * sizeof(Span);
    }

    Sink sink_;
    std::vector<FrameSum> runs_;
    std::deque<FrameTimes> waiting_;
    std::size_t waiting_bytes_ = 0;
};

}  // namespace redoubt::profile
