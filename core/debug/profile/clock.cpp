#include "core/debug/profile/clock.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "core/debug/profile/fastest_runs.hpp"
#include "core/debug/profile/recorder.hpp"

namespace redoubt::profile {
namespace {

struct Instant {
    std::chrono::steady_clock::time_point time;
    std::int64_t reading;
};

/// Both clocks at once. Of a few tries it takes the quickest, which nothing interrupted.
Instant read_both_clocks() {
    Instant best{};
    std::int64_t least_gap = INT64_MAX;
    for (int attempt = 0; attempt < 8; ++attempt) {
        const std::int64_t before = CycleClock::now();
        const auto time = std::chrono::steady_clock::now();
        const std::int64_t gap = CycleClock::now() - before;
        if (gap < least_gap) best = {time, before + gap / 2};
        least_gap = std::min(least_gap, gap);
    }
    return best;
}

constexpr int kInnerZones = 3;

void play_empty_frame() {
    REDOUBT_ZONE("outer");
    for (int i = 0; i < kInnerZones; ++i) {
        REDOUBT_ZONE("inner");
    }
}

/// The costs that some empty frames show, in the clock's own units.
ClockModel time_empty_zones(int runs) {
    constexpr int kFrames = 200;
    double outer = 0;
    double inner = 0;
    FastestRuns fastest(runs, [&](const FrameTimes& frame) {
        outer += frame.total_ns;
        inner += frame.total_ns - frame.spans.front().self_ns;
    });
    for (int run = 0; run < runs; ++run) {
        Recorder recorder({}, [&](const FrameTimes& frame) { fastest.add(run, frame); });
        const Recorder::Scope scope(recorder);
        for (int frame = 0; frame < kFrames; ++frame) {
            play_empty_frame();
            mark_frame(frame);
        }
    }
    const double inside = inner / (kFrames * kInnerZones);
    return {.zone_ns = (outer / kFrames - inside) / kInnerZones, .inside_ns = inside};
}

}  // namespace

ClockModel measure_clock(int runs) {
    const Instant start = read_both_clocks();
    std::vector<ClockModel> samples;
    while (samples.size() < 9 ||
           std::chrono::steady_clock::now() - start.time < std::chrono::milliseconds(20))
        samples.push_back(time_empty_zones(runs));
    const Instant end = read_both_clocks();

    // A sample that was interrupted is too dear, so the typical one lies among the cheaper half.
    std::ranges::sort(samples, {}, &ClockModel::zone_ns);
    const ClockModel& typical = samples[samples.size() / 4];
    const double unit_ns = std::chrono::duration<double, std::nano>(end.time - start.time).count() /
                           static_cast<double>(end.reading - start.reading);
    return {
        .unit_ns = unit_ns, .zone_ns = typical.zone_ns * unit_ns, .inside_ns = typical.inside_ns * unit_ns};
}

}  // namespace redoubt::profile
