#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <vector>

#include "core/debug/profile/frame.hpp"

namespace redoubt::profile {

/// Picks each frame's fastest run, of several that do the same work. Noise strikes another frame in each run
/// and so goes, while a frame that is really slow is slow in all.
class FastestRuns {
public:
    using Sink = std::function<void(const FrameTimes& fastest)>;

    /// `sink` gets the frames in order, each as soon as the last run has added it.
    FastestRuns(int runs, Sink sink);

    /// Adds a run's next frame. No run may get ahead of the one before it.
    void add(int run, const FrameTimes& frame);

    /// The size of what waits for later runs. To bound it, have the runs take turns.
    std::size_t waiting_bytes() const { return waiting_bytes_; }

    /// The sum of one run's frames, and of a node's own time in them, noise and all.
    double total_ns(int run) const { return runs_[run].total_ns; }
    double self_ns(int run, NodeId node) const;

private:
    struct Run {
        std::size_t frames = 0;
        double total_ns = 0;
        std::vector<double> self_ns{};
    };

    Sink sink_;
    std::vector<Run> runs_;
    std::deque<FrameTimes> waiting_;
    std::size_t waiting_bytes_ = 0;
};

}  // namespace redoubt::profile
