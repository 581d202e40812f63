#include "core/debug/profile/fastest_runs.hpp"

#include <utility>

#include "core/debug/assert.hpp"

namespace redoubt::profile {
namespace {

std::size_t bytes_of(const FrameTimes& frame) {
    return sizeof(FrameTimes) + frame.spans.size() * sizeof(Span);
}

}  // namespace

FastestRuns::FastestRuns(int runs, Sink sink) : sink_(std::move(sink)), runs_(runs) {
    REDOUBT_ASSERT(runs >= 1);
}

void FastestRuns::add(int run, const FrameTimes& frame) {
    Run& sums = runs_[run];
    REDOUBT_ASSERT(run == 0 || sums.frames < runs_[run - 1].frames);
    const std::size_t place = sums.frames - runs_.back().frames;
    ++sums.frames;
    sums.total_ns += frame.total_ns;
    for (const Span& span : frame.spans) {
        if (span.node >= sums.self_ns.size()) sums.self_ns.resize(span.node + 1);
        sums.self_ns[span.node] += span.self_ns;
    }

    if (run == 0) {
        waiting_bytes_ += bytes_of(waiting_.emplace_back(frame));
    } else if (FrameTimes& best = waiting_[place]; frame.total_ns < best.total_ns) {
        waiting_bytes_ += bytes_of(frame) - bytes_of(best);
        best = frame;
    }

    if (&sums != &runs_.back()) return;
    sink_(waiting_.front());
    waiting_bytes_ -= bytes_of(waiting_.front());
    waiting_.pop_front();
}

double FastestRuns::self_ns(int run, NodeId node) const {
    return node < runs_[run].self_ns.size() ? runs_[run].self_ns[node] : 0;
}

}  // namespace redoubt::profile
