#include "benchmarks/collision/pair_finder.hpp"

#include <algorithm>
#include <bit>

#include "benchmarks/harness/stopwatch.hpp"
#include "core/math/random.hpp"

namespace redoubt::bench {
namespace {

/// A frame of a small scene is too short to time, so a run has as many frames as hold this many boxes.
constexpr std::size_t kBoxesPerRun = 10'000;

/// A power of two divides the scene's period, or is a multiple of it.
std::size_t frames_per_run(const Scene& scene) {
    const std::size_t frames = std::max<std::size_t>(kBoxesPerRun / std::max<std::size_t>(scene.slots, 1), 1);
    return scene.period ? std::bit_floor(frames) : frames;
}

/// It ignores the order of the pairs and within them, but not a pair that comes twice.
std::uint64_t digest(std::span<const Pair> pairs) {
    std::uint64_t sum = 0;
    for (const Pair pair : pairs)
        sum += mix(std::uint64_t{std::min(pair.first, pair.second)} << 32 | std::max(pair.first, pair.second),
                   0);
    return sum;
}

class PairTrial final : public Trial {
public:
    PairTrial(const Scene& scene, std::unique_ptr<PairFinder> finder, int checked_frames)
        : scene_(scene),
          finder_(std::move(finder)),
          checked_frames_(checked_frames),
          frames_(frames_per_run(scene), Frame(scene.slots)) {}

    std::optional<std::uint64_t> answer() override {
        std::uint64_t all = 0;
        for (int i = 0; i < checked_frames_; ++i) {
            advance(frames_.back());
            const std::span<const Pair> pairs = finder_->find(frames_.back());
            all = mix(all, digest(pairs));
            most_pairs_ = std::max(most_pairs_, pairs.size());
        }
        return all;
    }

    void prepare() override {
        const Frame* before = &frames_.back();
        for (Frame& frame : frames_) {
            if (&frame != before) frame = *before;
            advance(frame);
            before = &frame;
        }
    }

    std::int64_t run() override {
        std::int64_t boxes = 0;
        for (const Frame& frame : frames_) {
            finder_->find(frame);
            boxes += frame.alive;
        }
        return boxes;
    }

    int runs_per_cycle() const override {
        return static_cast<int>(std::max<std::size_t>(scene_.period.value_or(1) / frames_.size(), 1));
    }

    Metrics metrics() override {
        return {{"pairs", static_cast<double>(most_pairs_)}, {"slow_frame_ns", slow_frame_ns()}};
    }

private:
    /// The CPU time that one frame in 20 takes or exceeds, of one more period or else of up to 100 frames.
    double slow_frame_ns() {
        const Stopwatch stopwatch;
        const std::int64_t enough_ns = thread_time_ns() + 100'000'000;
        std::vector<std::int64_t> times_ns;
        do {
            advance(frames_.back());
            times_ns.push_back(stopwatch.time_ns([&] { finder_->find(frames_.back()); }));
        } while (times_ns.size() < scene_.period.value_or(100) &&
                 (scene_.period || thread_time_ns() < enough_ns));
        std::ranges::sort(times_ns);
        return static_cast<double>(times_ns[times_ns.size() * 95 / 100]);
    }

    void advance(Frame& frame) const {
        frame.forget_changes();
        scene_.advance(frame);
    }

    Scene scene_;
    std::unique_ptr<PairFinder> finder_;
    int checked_frames_;
    std::vector<Frame> frames_;
    std::size_t most_pairs_ = 0;  ///< In any checked frame, and so the same for all contenders.
};

}  // namespace

Contender contender_in(const Scene& scene, const Entrant& entrant, int checked_frames) {
    if (!entrant.make || scene.slots > entrant.most_boxes)
        return {entrant.name, entrant.role, {}, entrant.skipped};
    return {entrant.name, entrant.role,
            [=] { return std::make_unique<PairTrial>(scene, entrant.make(scene), checked_frames); }};
}

}  // namespace redoubt::bench
