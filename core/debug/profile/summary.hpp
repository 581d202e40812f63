#pragma once

#include <cstddef>
#include <vector>

#include "core/debug/profile/frame.hpp"
#include "core/debug/profile/histogram.hpp"

namespace redoubt::profile {

struct Totals {
    Histogram calls{};  ///< Calls that a frame summed count at their mean, but for the extremes.
    double total_ns = 0;
    double self_ns = 0;
};

/// A frame, and where it stands in time.
struct PlacedFrame {
    double start_ns;
    FrameTimes frame;
};

/// Any number of one thread's frames in bounded memory: exact totals of all, and the detail of the slowest.
class Summary {
public:
    /// It keeps as many of the slowest frames as have `most_spans` between them, and at least `least_frames`.
    explicit Summary(std::size_t most_spans = 40'000, std::size_t least_frames = 16)
        : most_spans_(most_spans), least_frames_(least_frames) {}

    /// A frame starts where the one before it ended, or at `ready_ns` if that is later.
    void add(const FrameTimes& frame, double ready_ns = 0);

    const Histogram& frames() const { return frames_; }
    double raw_ns() const { return raw_ns_; }
    double end_ns() const { return end_ns_; }

    /// By node. No time is negative, and each total is the node's own time plus its children's totals.
    /// That of the root is the thread's.
    std::vector<Totals> totals(const CallTree& tree) const;

    /// The frames that it has kept, the slowest first.
    std::vector<const PlacedFrame*> slowest() const;

private:
    void keep_if_slow(const FrameTimes& frame, double start_ns);

    std::size_t most_spans_;
    std::size_t least_frames_;
    std::vector<Totals> totals_;
    Histogram frames_;
    double raw_ns_ = 0;
    double end_ns_ = 0;
    std::vector<PlacedFrame> kept_;  ///< A heap, with the fastest on top.
    std::size_t kept_spans_ = 0;
    double slowest_dropped_ns_ = -1;
};

/// A frame's spans as a timeline shows them: none is negative, overlaps a sibling or leaves its parent, and
/// all lie within the frame. Summed ones stand end to end.
std::vector<Span> lay_out(const FrameTimes& frame, const CallTree& tree);

}  // namespace redoubt::profile
