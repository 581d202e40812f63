#include <algorithm>

#include "core/process/clock.hpp"
#include "sim/tools/profile/encoder.hpp"
#include "sim/tools/profile/profile.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace redoubt::measure {
namespace {

using profile::CallTree;
using profile::NodeId;

/// Runs follow one another, so that a spell of noise strikes few of them. On a play so long that its ticks
/// would outgrow this, they take turns.
constexpr std::size_t kMostWaitingBytes = std::size_t{64} << 20;

/// The first tick of a turn finds the caches cold. So that each tick has warm runs too, every run ends its
/// turn this much before the one ahead of it.
constexpr std::int64_t kStaggerTicks = 4;

/// Whether malloc gives a run's memory back to the system is an accident, and decides whether the next run
/// pays for page faults. From now on only the first does.
void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

constexpr std::int64_t kProgressTicks = 32;

/// One run in progress.
struct TimedRun {
    explicit TimedRun(const BarePlay& spec) : bare(spec) { bare.warm_up(); }

    /// Plays until `should_pause` says so, or to the end.
    Result<> take_turn(ThreadProfile& thread, Progress& progress, const auto& should_pause) {
        const profile::Recorder::Scope scope(thread.recorder, profile::Recorder::Wants::zones);
        const Playthrough& play = bare.play();
        while (!play.is_finished() && !should_pause()) {
            const Image* picture = bare.next_tick();
            const bool films = encoder && picture;
            if (encoder) encoder->hear(play.simulation());
            if (films) REDOUBT_TRY(encoder->prepare(*picture, bare.changes()));
            profile::mark_frame(play.tick().raw);
            if (films) encoder->submit(play.tick(), thread.summary.end_ns());
            if (++ticks % kProgressTicks == 0) progress.advance(kProgressTicks);
        }
        return encoder ? encoder->pause() : Result<>{};
    }

    BareRun bare;
    std::unique_ptr<TimedEncoder> encoder{};
    std::int64_t ticks = 0;
};

Result<> time_runs(ProfiledPlay& play, const BarePlay& bare, const ProfileOptions& options,
                   std::deque<ThreadProfile>& threads, Progress& progress) {
    std::vector<std::optional<TimedRun>> runs(options.runs);
    const auto start = [&](std::optional<TimedRun>& run) -> Result<> {
        play.fixed_workload_ns.push_back(rounded_ns(time_fixed_workload_ns()));
        run.emplace(bare);
        if (threads.size() == 1) return {};
        REDOUBT_TRY_ASSIGN(run->encoder, TimedEncoder::start(bare, *options.encoding, threads.back()));
        return {};
    };
    for (bool is_last_round = false; !is_last_round;) {
        std::int64_t pause_at = 0;
        for (int number = 0; number < options.runs; ++number) {
            std::optional<TimedRun>& run = runs[number];
            if (!run) REDOUBT_TRY(start(run));
            for (ThreadProfile& thread : threads) thread.run = number;
            REDOUBT_TRY(run->take_turn(threads.front(), progress, [&] {
                if (number == 0) return threads.front().fastest.waiting_bytes() >= kMostWaitingBytes;
                return !is_last_round && run->ticks >= pause_at;
            }));
            pause_at = run->ticks - kStaggerTicks;
            if (!run->bare.play().is_finished()) continue;
            if (to_hex(run->bare.play().hash()) != play.summary.hash)
                return Diagnostic{
                    "not-deterministic",
                    "two runs of this play ended differently; 'redoubt audit' looks for the cause",
                    {play.name}};
            is_last_round = true;
            run.reset();
        }
    }
    return {};
}

/// The CPU time of the fastest of a few whole runs, with zones off.
double time_without_zones(const BarePlay& bare, int most_runs) {
    // A long run has its share of noise whichever is taken, so there one will do.
    const std::int64_t enough_ns = thread_time_ns() + 200'000'000;
    std::int64_t least_ns = INT64_MAX;
    for (int run = 0; run == 0 || (run < most_runs && thread_time_ns() < enough_ns); ++run) {
        BareRun timed(bare);
        timed.warm_up();
        const std::int64_t start_ns = thread_time_ns();
        timed.play_to_end();
        least_ns = std::min(least_ns, thread_time_ns() - start_ns);
    }
    return static_cast<double>(least_ns);
}

/// The systems are the parts of each outermost zone, and what is left of that.
std::vector<SystemSeries> systems_of(std::span<const profile::FrameSum> points, const CallTree& tree) {
    std::vector<SystemSeries> systems;
    std::vector<std::size_t> system_of(tree.size());
    for (NodeId node = CallTree::kRoot + 1; node < tree.size(); ++node) {
        const bool is_system = tree.depth(node) <= 1;
        system_of[node] = is_system ? systems.size() : system_of[tree.parent(node)];
        if (is_system) systems.push_back({std::string(tree.name(node))});
    }
    for (const profile::FrameSum& point : points) {
        std::vector<double> sums_ns(systems.size());
        for (NodeId node = CallTree::kRoot + 1; node < point.self_ns.size(); ++node)
            sums_ns[system_of[node]] += point.self_ns[node];
        for (std::size_t system = 0; system < sums_ns.size(); ++system)
            systems[system].mean_ns.push_back(
                rounded_ns(sums_ns[system] / static_cast<double>(point.frames)));
    }
    return systems;
}

}  // namespace

Result<> time_play(ProfiledPlay& play, const BarePlay& bare, const ProfileOptions& options,
                   const profile::ClockModel& clock, const ProgressScreen& screen) {
    const ChartAxis axis(bare);
    std::vector<profile::FrameSum> points(axis.points);
    TimeSeries& series = play.detail.emplace().series;
    series.ticks_per_point = axis.ticks_per_point.raw;
    series.max_ns.resize(axis.points);
    series.max_tick.resize(axis.points);
    const bool encodes = bare.drawing != nullptr && options.encoding;
    const profile::Summary empty(options.most_spans / (encodes ? 2 : 1), std::max(options.worst_ticks, 1));
    std::deque<ThreadProfile> threads;
    const ThreadProfile& main =
        threads.emplace_back("main", clock, options.runs, empty, [&](const profile::FrameTimes& tick) {
            const std::size_t point = axis.point_of(Tick{tick.number});
            points[point].add(tick);
            if (points[point].frames == 1 || tick.total_ns > series.max_ns[point]) {
                series.max_ns[point] = tick.total_ns;
                series.max_tick[point] = tick.number;
            }
            if (tick.total_ns > options.shown_budget_ns()) ++play.over_budget;
        });
    if (encodes) threads.emplace_back("encoder", clock, options.runs, empty);

    keep_freed_memory();
    Progress progress(screen, "ticks", play.ticks * options.runs);
    REDOUBT_TRY(time_runs(play, bare, options, threads, progress));
    play.bare_ns = time_without_zones(bare, options.runs);

    const CallTree& tree = main.recorder.tree();
    series.systems = systems_of(points, tree);
    std::ranges::transform(series.max_ns, series.max_ns.begin(), rounded_ns);
    add_times(play, threads);
    for (const profile::PlacedFrame* placed : main.summary.slowest()) {
        if (std::ssize(play.worst) == options.worst_ticks) break;
        play.worst.push_back({.tick = Tick{placed->frame.number},
                              .ns = rounded_ns(placed->frame.total_ns),
                              .zones = zones_of(placed->frame, tree)});
    }
    return {};
}

}  // namespace redoubt::measure
