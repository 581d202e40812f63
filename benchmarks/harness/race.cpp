#include "benchmarks/harness/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "benchmarks/harness/stopwatch.hpp"

namespace redoubt::bench {
namespace {

struct Lap {
    double seconds;
    std::int64_t items;
};

double in_seconds(std::int64_t time_ns) { return static_cast<double>(time_ns) * 1e-9; }

Lap time_run(Trial& trial, const Stopwatch& stopwatch) {
    trial.prepare();
    std::int64_t items = 0;
    const std::int64_t time_ns = stopwatch.time_ns([&] { items = trial.run(); });
    return {in_seconds(time_ns), items};
}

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
            lane.error = "its result was checked and is wrong";
        else if (lane.answer && rival != lanes.end())
            lane.error = fmt::format("its result differs from that of {}", rival->contender.name);
    }
}

/// Registers a trial with Google Benchmark. Some first runs warm it up, and show how many fill a repetition.
/// Returns false, and registers nothing, if they had no items.
bool enter(const std::string& name, Trial& trial, const Stopwatch& stopwatch, Pace pace, int least_runs) {
    const int cycle = trial.runs_per_cycle();
    const std::int64_t start_ns = wall_time_ns();
    int warm_runs = 0;
    double spent = 0;
    std::int64_t warm_items = 0;
    while (spent < pace.repetition_seconds / 2 || (warm_runs % cycle != 0 && spent < pace.most_seconds)) {
        warm_items += time_run(trial, stopwatch).items;
        ++warm_runs;
        spent = in_seconds(wall_time_ns() - start_ns);
    }
    if (warm_items == 0) return false;
    const double run_seconds = spent / warm_runs;
    const double wanted =
        std::max({1.0, std::round(pace.repetition_seconds / run_seconds),
                  std::min<double>(least_runs, std::floor(pace.most_seconds / run_seconds))});
    const double runs = std::ceil(wanted / cycle) * cycle;
    const double affordable = std::floor(pace.most_seconds / (runs * run_seconds));

    const auto repeat = [&trial, &stopwatch](benchmark::State& state) {
        // The others' turns have emptied the caches. That would only show in a short repetition.
        if (state.max_iterations > 2) time_run(trial, stopwatch);
        std::int64_t items = 0;
        for ([[maybe_unused]] const auto iteration : state) {
            const Lap lap = time_run(trial, stopwatch);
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
    pace.most_seconds = contest.most_seconds.value_or(pace.most_seconds);
    std::vector<Lane> lanes;
    std::vector<std::unique_ptr<Trial>> trials;
    for (Contender& contender : contest.contenders()) {
        trials.push_back(contender.start ? contender.start() : nullptr);
        lanes.push_back({.contender = std::move(contender),
                         .answer = trials.back() ? trials.back()->answer() : std::nullopt});
    }
    judge_answers(lanes);

    const Stopwatch stopwatch(contest.is_wall_timed ? wall_time_ns : thread_time_ns);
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
