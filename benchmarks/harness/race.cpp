#include "benchmarks/harness/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace redoubt::bench {
namespace {

double seconds_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// Times single runs. A thread's CPU time leaves out its waits for a core, but takes a system call to read.
class Stopwatch {
public:
    explicit Stopwatch(const Case& contest)
        : clock_(contest.is_wall_timed ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID) {
        std::array<double, 101> gaps{};
        for (double& gap : gaps) {
            const double start = seconds_on(clock_);
            gap = seconds_on(clock_) - start;
        }
        std::ranges::sort(gaps);
        own_seconds_ = gaps[gaps.size() / 2];
    }

    struct Lap {
        double seconds;
        std::int64_t items;
    };

    Lap time(Trial& trial) const {
        trial.prepare();
        const double start = seconds_on(clock_);
        const std::int64_t items = trial.run();
        return {std::max(seconds_on(clock_) - start - own_seconds_, 1e-9), items};
    }

private:
    clockid_t clock_;
    double own_seconds_;
};

/// Gives each repetition's time to the lane of its name, and prints nothing.
class Collector final : public benchmark::BenchmarkReporter {
public:
    explicit Collector(std::vector<Lane>& lanes) : lanes_(lanes) {}

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            const auto lane = std::ranges::find(lanes_, run.run_name.function_name,
                                                [](const Lane& each) { return each.contender.name; });
            lane->ns_per_item.push_back(run.real_accumulated_time * 1e9 / run.counters.at("items").value);
        }
    }

private:
    std::vector<Lane>& lanes_;
};

/// The answer of most contenders counts as right. If none has more than another, all are in doubt.
void judge_answers(std::vector<Lane>& lanes) {
    const auto votes = [&](const Lane& lane) {
        const bool counts = lane.answer && lane.answer != Trial::kWrong;
        return counts ? std::ranges::count(lanes, lane.answer, &Lane::answer) : 0;
    };
    for (Lane& lane : lanes) {
        const auto rival = std::ranges::find_if(lanes, [&](const Lane& other) {
            return other.answer != lane.answer && votes(other) > 0 && votes(other) >= votes(lane);
        });
        if (lane.answer == Trial::kWrong)
            lane.error = "it failed its own check";
        else if (lane.answer && rival != lanes.end())
            lane.error = fmt::format("its answer differs from that of {}", rival->contender.name);
    }
}

/// Registers a trial with Google Benchmark. Some first runs warm it up, and show how many fill a repetition.
/// Returns false, and registers nothing, if they had no items.
bool enter(const std::string& name, Trial& trial, const Stopwatch& stopwatch, Pace pace, int least_runs) {
    const double start = seconds_on(CLOCK_MONOTONIC);
    int warm_runs = 0;
    double spent = 0;
    std::int64_t warm_items = 0;
    while (spent < pace.repetition_seconds / 2) {
        warm_items += stopwatch.time(trial).items;
        ++warm_runs;
        spent = seconds_on(CLOCK_MONOTONIC) - start;
    }
    if (warm_items == 0) return false;
    const double run_seconds = spent / warm_runs;
    const double runs = std::max({1.0, std::round(pace.repetition_seconds / run_seconds),
                                  std::min<double>(least_runs, std::floor(pace.most_seconds / run_seconds))});
    const double affordable = std::floor(pace.most_seconds / (runs * run_seconds));

    const auto repeat = [&trial, &stopwatch](benchmark::State& state) {
        // The others' turns have emptied the caches. That would only show in a short repetition.
        if (state.max_iterations > 2) stopwatch.time(trial);
        std::int64_t items = 0;
        for ([[maybe_unused]] const auto iteration : state) {
            const Stopwatch::Lap lap = stopwatch.time(trial);
            state.SetIterationTime(lap.seconds);
            items += lap.items;
        }
        state.counters["items"] = static_cast<double>(std::max<std::int64_t>(items, 1));
    };
    benchmark::RegisterBenchmark(name.c_str(), repeat)
        ->UseManualTime()
        ->Iterations(static_cast<benchmark::IterationCount>(runs))
        ->Repetitions(static_cast<int>(std::clamp<double>(affordable, 1, pace.repetitions)));
    return true;
}

void interleave_repetitions() {
    std::string program = "redoubt-bench";
    std::string flag = "--benchmark_enable_random_interleaving=true";
    std::array words{program.data(), flag.data()};
    int count = words.size();
    benchmark::Initialize(&count, words.data());
}

}  // namespace

std::vector<Lane> race(const Case& contest, Pace pace) {
    std::vector<Lane> lanes;
    std::vector<std::unique_ptr<Trial>> trials;
    for (Contender& contender : contest.contenders()) {
        trials.push_back(contender.start ? contender.start() : nullptr);
        lanes.push_back({.contender = std::move(contender),
                         .answer = trials.back() ? trials.back()->answer() : std::nullopt});
    }
    judge_answers(lanes);

    const Stopwatch stopwatch(contest);
    const auto is_timed = [&](std::size_t i) { return trials[i] && lanes[i].error.empty(); };
    bool has_any = false;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (is_timed(i) && !enter(lanes[i].contender.name, *trials[i], stopwatch, pace, contest.least_runs)) {
            lanes[i].contender.skipped = fmt::format("there is no {} to time", contest.item);
            trials[i] = nullptr;
        }
        has_any = has_any || is_timed(i);
    }
    interleave_repetitions();
    Collector collector(lanes);
    if (has_any) benchmark::RunSpecifiedBenchmarks(&collector, ".");
    benchmark::ClearRegisteredBenchmarks();

    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (is_timed(i)) lanes[i].metrics = trials[i]->metrics();
    }
    return lanes;
}

}  // namespace redoubt::bench
