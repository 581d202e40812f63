#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/debug/profile/clock.hpp"
#include "core/debug/profile/frame.hpp"

namespace redoubt::profile {

/// Turns a thread's marks into frames. It never allocates once it is made.
class FrameBuilder {
public:
    /// A frame with more calls than this is summed by node.
    static constexpr std::size_t kMostSpans = CallTree::kCapacity;
    /// Zones deeper than this, or past the tree's capacity, count as their parent's own time.
    static constexpr std::size_t kMostDepth = 256;

    explicit FrameBuilder(const ClockModel& clock);

    void add(const Mark& mark);

    /// Leaves the time from the latest mark to `reading` out of the zones that are open.
    void skip_to(std::int64_t reading) { last_reading_ = reading; }

    /// Ends the frame. Zones that are open at `reading` go on in the next one.
    FrameTimes& finish(std::int64_t reading);

    /// Starts the next frame, once the finished one has been used.
    void restart();

    const CallTree& tree() const { return tree_; }

private:
    struct Open {
        NodeId node;
        std::size_t span = 0;
        double start_ns = 0;
        double earlier_ns = 0;  ///< In the frames before this one.
    };

    void advance_to(std::int64_t reading);
    void open(const Site& site);
    void close();
    std::size_t span_for(NodeId node);
    void sum_by_node();

    ClockModel clock_;
    CallTree tree_;
    FrameTimes frame_;
    std::vector<Open> open_;
    std::vector<std::size_t> summed_span_;  ///< By node, while the frame is summed.
    std::size_t ignored_depth_ = 0;
    std::int64_t last_reading_ = 0;
    double last_mark_cost_ns_ = 0;  ///< What the latest mark adds to the time before the next.
};

}  // namespace redoubt::profile
