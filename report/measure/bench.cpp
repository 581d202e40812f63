#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/measure/forms.hpp"
#include "sim/tools/measure/wording.hpp"

namespace redoubt::report {
namespace {

using measure::BenchCase;
using measure::BenchResult;

/// "worst 1.2 us", from the key `worst_ns`.
std::string describe_metric(std::string name, double value) {
    std::string amount = fmt::format("{:.{}f}", value, value < 100 && value != std::floor(value) ? 1 : 0);
    if (name.ends_with("_ns")) amount = measure::short_time(value);
    if (name.ends_with("_bytes")) amount = measure::short_bytes(std::llround(value));
    if (name.ends_with("_ns") || name.ends_with("_bytes")) name.erase(name.rfind('_'));
    std::ranges::replace(name, '_', ' ');
    return name + ' ' + amount;
}

std::string describe_timing(const measure::BenchTiming& timing) {
    const double spread_ns = (timing.high_ns_per_item - timing.low_ns_per_item) / 2;
    const bool has_spread = timing.repetitions > 1 && timing.ns_per_item > 0;
    std::string text =
        fmt::format("  {} {:<22}{:>9} {:>6}", timing.is_ours() ? '*' : ' ', timing.contender,
                    measure::short_time(timing.ns_per_item),
                    has_spread ? fmt::format("+-{:.0f}%", 100 * spread_ns / timing.ns_per_item) : "once");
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
    std::string text = fmt::format("{}, time per {}\n", answers.name, printable(timed.item));
    for (const measure::BenchTiming& timing : timings_of(result, timed)) text += describe_timing(timing);
    for (const std::string& failure : answers.failures) text += fmt::format("  FAILED: {}\n", failure);
    text += fmt::format("  {}\n", printable(timed.verdict));
    if (timed.goal)
        text += fmt::format("  The goal, {}, is {}: {:.3g} times its speed.\n", printable(timed.goal->text),
                            timed.goal->met ? "met" : "missed", timed.goal->reached);
    return text + '\n';
}

std::string describe_bench(const BenchResult& result) {
    std::string text;
    std::int64_t goals = 0;
    std::int64_t met = 0;
    for (const BenchCase& timed : result.cases) {
        text += describe_case(result, timed);
        if (timed.goal) ++goals;
        if (timed.goal && timed.goal->met) ++met;
    }
    std::set<std::string> skipped;
    for (const measure::BenchSkip& skip : result.skipped) {
        if (!skip.wrong) skipped.insert(fmt::format("skipped {}: {}", skip.contender, skip.reason));
    }
    for (const std::string& line : skipped) text += printable(line) + '\n';

    text += counted(std::ssize(result.cases), "case");
    if (goals > 0) text += fmt::format(", {} of {} met", met, counted(goals, "goal"));
    return text + ". Ours are starred. A time is the median, and the middle half of its repetitions.\n";
}

}  // namespace

Forms forms_of(const BenchResult& result) {
    std::vector<OwnCheck> checks(result.cases.size());
    std::ranges::transform(result.cases, checks.begin(),
                           [&](const BenchCase& timed) { return check_of_answers(result, timed); });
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
