#include "core/debug/profile/frame_builder.hpp"

#include <algorithm>

namespace redoubt::profile {
namespace {

constexpr std::size_t kNoSpan = SIZE_MAX;

void absorb(Span& sum, const Span& part) {
    if (part.calls > 0) {
        sum.shortest_ns = sum.calls == 0 ? part.shortest_ns : std::min(sum.shortest_ns, part.shortest_ns);
        sum.longest_ns = sum.calls == 0 ? part.longest_ns : std::max(sum.longest_ns, part.longest_ns);
    }
    sum.calls += part.calls;
    sum.total_ns += part.total_ns;
    sum.self_ns += part.self_ns;
}

}  // namespace

FrameBuilder::FrameBuilder(const ClockModel& clock) : clock_(clock), summed_span_(CallTree::kCapacity) {
    frame_.spans.reserve(kMostSpans);
    open_.reserve(kMostDepth);
}

void FrameBuilder::add(const Mark& mark) {
    advance_to(mark.time);
    last_mark_cost_ns_ = mark.site ? clock_.inside_ns : clock_.zone_ns - clock_.inside_ns;
    if (mark.site)
        open(*mark.site);
    else
        close();
}

FrameTimes& FrameBuilder::finish(std::int64_t reading) {
    advance_to(reading);
    last_mark_cost_ns_ = 0;
    for (Open& zone : open_) {
        frame_.spans[zone.span].total_ns += frame_.total_ns - zone.start_ns;
        zone.earlier_ns += frame_.total_ns - zone.start_ns;
    }
    return frame_;
}

void FrameBuilder::restart() {
    frame_.total_ns = frame_.raw_ns = 0;
    frame_.is_summed = false;
    frame_.spans.clear();
    for (Open& zone : open_) {
        zone.span = span_for(zone.node);
        zone.start_ns = 0;
    }
}

void FrameBuilder::advance_to(std::int64_t reading) {
    const double raw_ns =
        static_cast<double>(std::max(reading, last_reading_) - last_reading_) * clock_.unit_ns;
    last_reading_ = reading;
    if (open_.empty()) return;
    frame_.raw_ns += raw_ns;
    frame_.total_ns += raw_ns - last_mark_cost_ns_;
    frame_.spans[open_.back().span].self_ns += raw_ns - last_mark_cost_ns_;
}

void FrameBuilder::open(const Site& site) {
    const bool has_room = ignored_depth_ == 0 && open_.size() < kMostDepth;
    const NodeId parent = open_.empty() ? CallTree::kRoot : open_.back().node;
    const NodeId node = has_room ? tree_.child(parent, site) : CallTree::kRoot;
    if (node == CallTree::kRoot)
        ++ignored_depth_;
    else
        open_.push_back({node, span_for(node), frame_.total_ns});
}

void FrameBuilder::close() {
    if (ignored_depth_ > 0) {
        --ignored_depth_;
        return;
    }
    // It may have been opened before anything listened.
    if (open_.empty()) return;
    const Open zone = open_.back();
    open_.pop_back();
    const double here_ns = frame_.total_ns - zone.start_ns;
    const double whole_ns = zone.earlier_ns + here_ns;
    absorb(frame_.spans[zone.span],
           {.calls = 1, .total_ns = here_ns, .shortest_ns = whole_ns, .longest_ns = whole_ns});
}

std::size_t FrameBuilder::span_for(NodeId node) {
    if (!frame_.is_summed && frame_.spans.size() == kMostSpans) sum_by_node();
    if (frame_.is_summed && summed_span_[node] != kNoSpan) return summed_span_[node];
    frame_.spans.push_back({.node = node, .start_ns = frame_.total_ns});
    return summed_span_[node] = frame_.spans.size() - 1;
}

void FrameBuilder::sum_by_node() {
    frame_.is_summed = true;
    std::ranges::fill(summed_span_, kNoSpan);
    std::size_t kept = 0;
    for (const Span& span : frame_.spans) {
        std::size_t& sum = summed_span_[span.node];
        if (sum == kNoSpan)
            frame_.spans[sum = kept++] = span;
        else
            absorb(frame_.spans[sum], span);
    }
    frame_.spans.resize(kept);
    for (Open& zone : open_) zone.span = summed_span_[zone.node];
}

}  // namespace redoubt::profile
