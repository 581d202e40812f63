#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/tools/bench/result.hpp"

namespace redoubt::measure {
namespace {

const BenchTiming* fastest(std::span<const BenchTiming> timings, const auto& is_wanted) {
    const auto found = std::ranges::find_if(timings, is_wanted);
    return found == timings.end() ? nullptr : &*found;
}

/// How many times as fast `a` is as `b`.
double lead_of(const BenchTiming& a, const BenchTiming& b) { return b.ns_per_item / a.ns_per_item; }

std::string times(double ratio) {
    return fmt::format("{:.{}f} times", ratio, static_cast<int>(ratio < 20) + static_cast<int>(ratio < 2));
}

double to_thousandths(double ratio) { return std::round(ratio * 1000) / 1000; }

/// Whether their middle halves overlap or their medians are within 2%. report/pages/bench/result.js agrees.
bool is_tie(const BenchTiming& a, const BenchTiming& b) {
    return (a.low_ns_per_item <= b.high_ns_per_item && b.low_ns_per_item <= a.high_ns_per_item) ||
           std::max(lead_of(a, b), lead_of(b, a)) < 1.02;
}

/// Names those that tie for first place, and compares two of a case's timings unless both are among them.
std::string verdict_on(const BenchTiming& a, const BenchTiming& b, std::span<const std::string> tied) {
    std::string text = tied.empty() ? "" : join(tied.first(tied.size() - 1), ", ") + " and " + tied.back();
    if (!tied.empty()) text += " tie for first place.";
    if (std::ranges::count(tied, a.contender) + std::ranges::count(tied, b.contender) == 2) return text;

    const double lead = lead_of(a, b);
    const std::string how = lead > 1 ? fmt::format("is {} as fast as", times(lead))
                                     : fmt::format("takes {} as long as", times(1 / lead));
    std::string other = b.contender + (b.is_reference ? ", which is timed only for scale" : "");
    if (a.is_ours() && b.is_peer) other += ", the fastest other library";
    return fmt::format("{}{}{} {} {}.", text.empty() ? "" : text + ' ', a.is_ours() ? "Redoubt's " : "",
                       a.contender, is_tie(a, b) ? "ties with" : how, other);
}

std::string describe_goal(double ratio, std::string_view rival) {
    if (ratio == 1) return fmt::format("no slower than {}", rival);
    return ratio > 1 ? fmt::format("{:.3g} times as fast as {}", ratio, rival)
                     : fmt::format("at most {:.3g} times as long as {}", 1 / ratio, rival);
}

/// A goal whose contender or rivals were all skipped is not judged.
std::optional<GoalResult> judge_goal(const BenchGoal& goal, std::span<const BenchTiming> timings) {
    const BenchTiming* const ours = fastest(timings, [&](const BenchTiming& each) {
        return goal.contender.empty() ? each.is_ours() : each.contender == goal.contender;
    });
    const BenchTiming* const rival = fastest(timings, [&](const BenchTiming& each) {
        return goal.rivals.empty() ? each.is_peer : std::ranges::count(goal.rivals, each.contender) > 0;
    });
    if (!ours || !rival) return std::nullopt;
    const double reached = lead_of(*ours, *rival);
    const bool met = reached >= goal.ratio || (goal.ratio == 1 && is_tie(*ours, *rival));
    const std::string text = describe_goal(goal.ratio, rival->contender);
    return GoalResult{ours->contender, rival->contender, goal.ratio, to_thousandths(reached), met, text};
}

}  // namespace

std::vector<BenchTiming> timings_of(const BenchResult& result, const CaseName& name) {
    std::vector<BenchTiming> found;
    std::ranges::copy_if(result.results, std::back_inserter(found), [&](auto& each) { return name == each; });
    std::ranges::sort(found, {}, [](auto& each) { return std::tie(each.ns_per_item, each.contender); });
    return found;
}

std::vector<BenchTiming> leaders_of(std::vector<BenchTiming> timings) {
    std::erase_if(timings, std::mem_fn(&BenchTiming::is_reference));
    const BenchTiming first = timings.empty() ? BenchTiming{} : timings[0];
    std::erase_if(timings, [&](const BenchTiming& each) { return !is_tie(first, each); });
    return timings;
}

void judge_case(BenchCase& timed, const std::optional<BenchGoal>& goal, const std::vector<BenchTiming>& all) {
    const BenchTiming* const ours = fastest(all, &BenchTiming::is_ours);
    const BenchTiming* const peer = fastest(all, &BenchTiming::is_peer);
    const BenchTiming* const other = peer ? peer : fastest(all, &BenchTiming::is_reference);
    for (const BenchTiming& leader : leaders_of(all)) timed.tied.push_back(leader.contender);
    if (timed.tied.size() == 1) timed.winner = std::exchange(timed.tied, {}).front();
    if (ours && other) timed.lead = to_thousandths(lead_of(*ours, *other));
    timed.verdict = all.empty() ? "Nothing was timed." : "Only " + all[0].contender + " was timed.";
    if (all.size() > 1)
        timed.verdict = verdict_on(timed.lead ? *ours : all[0], timed.lead ? *other : all[1], timed.tied);
    if (goal) timed.goal = judge_goal(*goal, all);
}

}  // namespace redoubt::measure
