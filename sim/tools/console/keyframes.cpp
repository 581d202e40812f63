#include "sim/tools/console/keyframes.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

namespace redoubt::console {

void Keyframes::add(const Playthrough& play, std::size_t simulation_bytes) {
    // More would save a small world no time that anyone could notice.
    constexpr std::size_t kMostFrames = 128;
    if (frames_.contains(play.tick())) return;
    const std::size_t added = simulation_bytes + play.journal_bytes();
    while (!frames_.empty() && (frames_.size() >= kMostFrames || bytes() + added > budget_bytes_))
        frames_.erase(least_missed(play.tick()));
    frames_.emplace(play.tick(), Keyframe{play, added});
}

std::size_t Keyframes::bytes() const {
    std::size_t sum = 0;
    for (const auto& [tick, frame] : frames_) sum += frame.bytes;
    return sum;
}

const Playthrough* Keyframes::latest(Tick tick) const {
    const auto after = frames_.upper_bound(tick);
    return after == frames_.begin() ? nullptr : &std::prev(after)->second.play;
}

// A frame is missed by the gap that it would leave, which counts for less with its distance from the centre,
// up to a horizon.
Keyframes::Frames::iterator Keyframes::least_missed(Tick centre) {
    const Tick last = std::max(centre, frames_.rbegin()->first);
    const Tick horizon = std::max(kOneTick, (last - std::min(centre, frames_.begin()->first)) / 16);
    auto chosen = frames_.begin();
    double least = std::numeric_limits<double>::max();
    Tick before{};
    for (auto frame = frames_.begin(); frame != frames_.end(); before = frame++->first) {
        const Tick gap = (std::next(frame) == frames_.end() ? last : std::next(frame)->first) - before;
        const Tick distance = std::min(horizon, std::max(frame->first - centre, centre - frame->first));
        const double loss = static_cast<double>(gap.raw) / static_cast<double>(distance.raw);
        if (loss >= least) continue;
        least = loss;
        chosen = frame;
    }
    return chosen;
}

}  // namespace redoubt::console
