#include "core/debug/profile/summary.hpp"

#include <algorithm>

namespace redoubt::profile {
namespace {

bool is_slower(const PlacedFrame& a, const PlacedFrame& b) {
    return a.frame.total_ns != b.frame.total_ns ? a.frame.total_ns > b.frame.total_ns
                                                : a.frame.number < b.frame.number;
}

/// An empty frame takes room too.
std::size_t weight_of(const FrameTimes& frame) { return std::max<std::size_t>(frame.spans.size(), 1); }

void add_spans(std::vector<Totals>& totals, const FrameTimes& frame) {
    for (const Span& span : frame.spans) {
        if (span.node >= totals.size()) totals.resize(span.node + 1);
        Totals& node = totals[span.node];
        node.self_ns += span.self_ns;
        if (span.calls >= 1) node.calls.add(span.longest_ns);
        if (span.calls >= 2) node.calls.add(span.shortest_ns);
        if (span.calls >= 3) {
            const double mean_ns = (span.total_ns - span.longest_ns - span.shortest_ns) / (span.calls - 2);
            node.calls.add(std::clamp(mean_ns, span.shortest_ns, span.longest_ns), span.calls - 2);
        }
    }
}

/// The spans of a summed frame, each right before its own children.
std::vector<Span> in_tree_order(std::vector<Span> spans, const CallTree& tree) {
    const auto path_of = [&](const Span& span) {
        std::vector<NodeId> path(tree.depth(span.node) + 1);
        for (NodeId node = span.node; node != CallTree::kRoot; node = tree.parent(node))
            path[tree.depth(node)] = node;
        return path;
    };
    std::ranges::sort(spans, {}, path_of);
    return spans;
}

}  // namespace

void Summary::add(const FrameTimes& frame, double ready_ns) {
    add_spans(totals_, frame);
    frames_.add(frame.total_ns);
    raw_ns_ += frame.raw_ns;
    const double start_ns = std::max(end_ns_, ready_ns);
    end_ns_ = start_ns + std::max(frame.total_ns, 0.0);
    keep_if_slow(frame, start_ns);
}

void Summary::keep_if_slow(const FrameTimes& frame, double start_ns) {
    if (std::max(frame.total_ns, 0.0) <= slowest_dropped_ns_) return;
    kept_.push_back({start_ns, frame});
    kept_spans_ += weight_of(frame);
    std::ranges::push_heap(kept_, is_slower);
    while (kept_spans_ > most_spans_ && kept_.size() > least_frames_) {
        std::ranges::pop_heap(kept_, is_slower);
        kept_spans_ -= weight_of(kept_.back().frame);
        slowest_dropped_ns_ = std::max(kept_.back().frame.total_ns, 0.0);
        kept_.pop_back();
    }
}

std::vector<Totals> Summary::totals(const CallTree& tree) const {
    std::vector<Totals> totals = totals_;
    totals.resize(tree.size());
    for (auto node = static_cast<NodeId>(tree.size() - 1); node != CallTree::kRoot; --node) {
        // Only here is a time cut off at zero, so that the errors of single calls have cancelled out first.
        totals[node].self_ns = std::max(totals[node].self_ns, 0.0);
        totals[node].total_ns += totals[node].self_ns;
        totals[tree.parent(node)].total_ns += totals[node].total_ns;
    }
    return totals;
}

std::vector<const PlacedFrame*> Summary::slowest() const {
    std::vector<const PlacedFrame*> frames;
    frames.reserve(kept_.size());
    for (const PlacedFrame& placed : kept_) frames.push_back(&placed);
    std::ranges::sort(frames, [](const PlacedFrame* a, const PlacedFrame* b) { return is_slower(*a, *b); });
    return frames;
}

std::vector<Span> lay_out(const FrameTimes& frame, const CallTree& tree) {
    /// What is left of a span for its next child.
    struct Room {
        double from_ns;
        double to_ns;
    };
    std::vector<Span> spans = frame.is_summed ? in_tree_order(frame.spans, tree) : frame.spans;
    std::vector<Room> rooms{{0, std::max(frame.total_ns, 0.0)}};
    for (Span& span : spans) {
        rooms.resize(tree.depth(span.node) + 1);
        Room& room = rooms.back();
        span.start_ns = frame.is_summed ? room.from_ns : std::clamp(span.start_ns, room.from_ns, room.to_ns);
        const double end_ns = std::clamp(span.start_ns + span.total_ns, span.start_ns, room.to_ns);
        span.total_ns = end_ns - span.start_ns;
        room.from_ns = end_ns;
        rooms.push_back({span.start_ns, end_ns});
    }
    return spans;
}

}  // namespace redoubt::profile
