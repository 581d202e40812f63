#include "cli/profile/timing.hpp"

#include <algorithm>

#include <malloc.h>

#include "cli/gate/yardstick.hpp"
#include "cli/profile/encoding.hpp"
#include "core/debug/thread_time.hpp"

namespace redoubt::cli {
namespace {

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

/// One run in progress.
class Run {
public:
    Run(const Subject& subject, const RunSpec& spec, std::unique_ptr<Encoding> encoding)
        : performance_(subject, spec), encoding_(std::move(encoding)) {
        performance_.warm_up();
    }

    /// Plays until `should_pause` says so, or to the end.
    Result<> take_turn(ThreadProfile& thread, Progress& progress, const auto& should_pause) {
        const profile::Recorder::Scope scope(thread.recorder, profile::Recorder::Wants::zones);
        while (!performance_.is_finished() && !should_pause()) {
            const Image* picture = performance_.next_tick();
            const World& world = performance_.world();
            const bool films = encoding_ && picture;
            if (encoding_) encoding_->hear(world);
            if (films) REDOUBT_TRY(encoding_->prepare(*picture, performance_.changes()));
            profile::mark_frame(world.tick().raw);
            if (films) encoding_->submit(world.tick(), thread.summary.end_ns());
            if (++ticks_ % kProgressTicks == 0) progress.advance(kProgressTicks);
        }
        return encoding_ ? encoding_->pause() : Result<>{};
    }

    std::int64_t ticks() const { return ticks_; }
    const Performance& performance() const { return performance_; }

private:
    static constexpr std::int64_t kProgressTicks = 32;

    Performance performance_;
    std::unique_ptr<Encoding> encoding_;
    std::int64_t ticks_ = 0;
};

Result<std::unique_ptr<Run>> start_run(const Subject& subject, const RunSpec& spec,
                                       const ProfileOptions& options, Timing& timing) {
    std::unique_ptr<Encoding> encoding;
    if (options.encoding) {
        REDOUBT_TRY_ASSIGN(encoding, Encoding::start(subject, *options.encoding, timing.threads.back()));
    }
    timing.yardstick_ns.push_back(time_yardstick_ns());
    return std::make_unique<Run>(subject, spec, std::move(encoding));
}

}  // namespace

Timing::Timing(const RunSpec& spec, const profile::ClockModel& clock, const ProfileOptions& options)
    : series(spec.header.start_tick(), spec.stop) {
    threads.emplace_back("main", clock, options,
                         [this, budget_ns = options.shown_budget_ns()](const auto& tick) {
                             series.add(tick);
                             if (tick.total_ns > budget_ns) ++ticks_over_budget;
                         });
    if (options.encoding) threads.emplace_back("encoder", clock, options);
}

Result<> time_runs(const Subject& subject, const RunSpec& spec, const ProfileOptions& options, Hash hash,
                   Timing& timing, Progress& progress) {
    keep_freed_memory();
    ThreadProfile& main = timing.threads.front();
    std::vector<std::unique_ptr<Run>> runs(options.runs);
    for (bool is_last_round = false; !is_last_round;) {
        std::int64_t pause_at = 0;
        for (int number = 0; number < options.runs; ++number) {
            std::unique_ptr<Run>& run = runs[number];
            if (!run) {
                REDOUBT_TRY_ASSIGN(run, start_run(subject, spec, options, timing));
            }
            for (ThreadProfile& thread : timing.threads) thread.run = number;
            REDOUBT_TRY(run->take_turn(main, progress, [&] {
                if (number == 0) return main.fastest.waiting_bytes() >= kMostWaitingBytes;
                return !is_last_round && run->ticks() >= pause_at;
            }));
            pause_at = run->ticks() - kStaggerTicks;
            if (!run->performance().is_finished()) continue;
            REDOUBT_ASSERT(hash_of(run->performance().world()).whole() == hash);
            is_last_round = true;
            run.reset();
        }
    }
    return {};
}

double time_bare_runs(const Subject& subject, const RunSpec& spec, int most_runs) {
    // A long run has its share of noise whichever is taken, so there one will do.
    const std::int64_t enough_ns = thread_time_ns() + 200'000'000;
    std::int64_t least_ns = INT64_MAX;
    for (int run = 0; run == 0 || (run < most_runs && thread_time_ns() < enough_ns); ++run) {
        Performance performance(subject, spec);
        performance.warm_up();
        const std::int64_t start_ns = thread_time_ns();
        performance.play_to_end();
        least_ns = std::min(least_ns, thread_time_ns() - start_ns);
    }
    return static_cast<double>(least_ns);
}

}  // namespace redoubt::cli
