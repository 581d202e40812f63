#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/measure/forms.hpp"
#include "sim/tools/measure/wording.hpp"

namespace redoubt::report {
namespace {

using measure::BenchCase;
using measure::BenchResult;
using measure::BenchTiming;

/// "slowest 1.2 us", from the key `worst_ns`.
std::string describe_metric(const std::string& key, double value) {
    if (key == "worst_ns") return "slowest " + measure::short_time(value);
    if (key == "slow_frame_ns") return "95th percentile frame " + measure::short_time(value);
    if (key == "held_bytes" || key == "resident_bytes")
        return "uses " + measure::short_bytes(std::llround(value));
    if (key == "asked_bytes") return "requested " + measure::short_bytes(std::llround(value));
    if (key == "error_levels") return fmt::format("colours off by up to {:g} of 255", value);
    if (key == "painted_percent") return fmt::format("redraws {:.3g}% of the pixels", value);
    return fmt::format("{:.10g} {}", value, key == "pairs" ? "overlapping pairs" : key);
}

std::string describe_timing(const BenchTiming& timing) {
    const double spread = 50 * (timing.high_ns_per_item - timing.low_ns_per_item) / timing.ns_per_item;
    const bool has_spread = timing.repetitions > 1 && timing.ns_per_item > 0;
    std::string text = fmt::format("  {} {:<22}{:>9} {:>10}", timing.is_ours() ? '*' : ' ', timing.contender,
                                   measure::short_time(timing.ns_per_item),
                                   has_spread ? fmt::format("+-{:.1f}%", spread) : "timed once");
    for (const auto& [name, value] : timing.metrics) text += "  " + describe_metric(name, value);
    return printable(text) + '\n';
}

OwnCheck check_of_answers(const BenchResult& result, const measure::CaseName& name) {
    OwnCheck check{printable(name.full_name()), "wrong_answer"};
    for (const measure::BenchSkip& skip : result.skipped) {
        if (skip.wrong && name == skip)
            check.failures.push_back(printable(skip.contender + ": " + skip.reason));
    }
    return check;
}

std::string describe_case(const BenchResult& result, const BenchCase& timed) {
    const OwnCheck answers = check_of_answers(result, timed);
    std::string text = answers.name + ", time per " + printable(timed.item + ". " + timed.about) + '\n';
    for (const BenchTiming& timing : timings_of(result, timed)) text += describe_timing(timing);
    for (const std::string& failure : answers.failures) text += fmt::format("  FAILED: {}\n", failure);
    text += fmt::format("  {}\n", printable(timed.verdict));
    if (const std::optional<measure::GoalResult>& goal = timed.goal)
        text +=
            fmt::format("  Goal {} for {}. Measured: {:.3g} times as fast.\n", goal->met ? "met" : "missed",
                        printable(goal->contender + ": " + goal->text), goal->reached);
    return text + '\n';
}

std::string describe_bench(const BenchResult& result) {
    std::string text = result.quick ? "This is a quick run with few repetitions, so times are rough.\n" : "";
    text += "* marks Redoubt's code. A time is a median, and +- covers the middle half of the runs.\n\n";
    std::map<std::string_view, int> count;
    for (const BenchCase& timed : result.cases) {
        text += describe_case(result, timed);
        const std::vector<BenchTiming> all = timings_of(result, timed);
        const auto leads = [&](auto is_side) { return std::ranges::any_of(leaders_of(all), is_side); };
        const char* const if_matched = leads(&BenchTiming::is_ours) ? "tied" : "lost";
        if (timed.lead && std::ranges::any_of(all, &BenchTiming::is_peer))
            ++count[leads(&BenchTiming::is_peer) ? if_matched : "won"];
        if (timed.goal) ++count[timed.goal->met ? "met" : "missed"];
    }
    std::set<std::string> skipped;
    for (const measure::BenchSkip& skip : result.skipped) {
        if (!skip.wrong) skipped.insert(fmt::format("Skipped {}: {}.", skip.contender, skip.reason));
    }
    for (const std::string& line : skipped) text += printable(line) + '\n';

    text += fmt::format("Timed {}.", counted(std::ssize(result.cases), "case"));
    if (count["won"] + count["tied"] + count["lost"] > 0)
        text += fmt::format(" Redoubt is faster than other libraries in {}, ties in {} and is slower in {}.",
                            count["won"], count["tied"], count["lost"]);
    if (const int goals = count["met"] + count["missed"]; goals > 0)
        text += fmt::format(" It met {} of {}.", count["met"], counted(goals, "speed goal"));
    return text + '\n';
}

}  // namespace

Forms forms_of(const BenchResult& result) {
    std::vector<OwnCheck> checks(result.cases.size());
    std::ranges::transform(result.cases, checks.begin(),
                           std::bind_front(check_of_answers, std::cref(result)));
    Forms forms =
        with_gate(plain_forms(result, describe_bench), result.measurement, checks, figures_of(result));
    if (result.cases.empty()) return forms;
    forms.page = [&result](const ResultHeader& header) {
        return Page{"bench", fmt::format("{}: timed {}.", header.ok ? "Passed" : "Failed",
                                         counted(std::ssize(result.cases), "case"))};
    };
    return forms;
}

}  // namespace redoubt::report
