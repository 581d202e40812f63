#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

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

/// Whether the middle halves of their repetitions overlap.
bool is_level(const BenchTiming& a, const BenchTiming& b) {
    return a.low_ns_per_item <= b.high_ns_per_item && b.low_ns_per_item <= a.high_ns_per_item;
}

std::string against_other(const BenchTiming& ours, const BenchTiming& other) {
    const double lead = lead_of(ours, other);
    const std::string& us = ours.contender;
    const std::string& them = other.contender;
    if (!other.is_peer)
        return lead >= 1 ? fmt::format("Our {} is {} as fast as {}.", us, times(lead), them)
                         : fmt::format("Our {} takes {} as long as {}.", us, times(1 / lead), them);
    if (is_level(ours, other))
        return fmt::format("Our {} and {}, the best peer, are level within their spread.", us, them);
    if (lead > 1) return fmt::format("Our {} wins, {} as fast as {}, the best peer.", us, times(lead), them);
    return fmt::format("We lose: {} is {} as fast as our best, {}.", them, times(1 / lead), us);
}

std::string among_themselves(std::span<const BenchTiming> timings) {
    if (timings.empty()) return "Nothing was timed.";
    const std::string& first = timings[0].contender;
    if (timings.size() == 1) return fmt::format("Only {} was timed.", first);
    if (is_level(timings[0], timings[1]))
        return fmt::format("{} and {} are level within their spread.", first, timings[1].contender);
    return fmt::format("{} wins, {} as fast as {}.", first, times(lead_of(timings[0], timings[1])),
                       timings[1].contender);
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
    return GoalResult{
        ours->contender,         rival->contender,      goal.ratio,
        to_thousandths(reached), reached >= goal.ratio, describe_goal(goal.ratio, rival->contender)};
}

}  // namespace

std::vector<BenchTiming> timings_of(const BenchResult& result, const CaseName& name) {
    std::vector<BenchTiming> found;
    for (const BenchTiming& timing : result.results) {
        if (name == timing)
            found.insert(std::ranges::upper_bound(found, timing.ns_per_item, {}, &BenchTiming::ns_per_item),
                         timing);
    }
    return found;
}

void judge_case(BenchCase& timed, const std::optional<BenchGoal>& goal,
                std::span<const BenchTiming> timings) {
    const BenchTiming* const ours = fastest(timings, &BenchTiming::is_ours);
    const BenchTiming* const peer = fastest(timings, &BenchTiming::is_peer);
    const BenchTiming* const other = peer ? peer : fastest(timings, &BenchTiming::is_reference);
    if (const BenchTiming* const winner = fastest(timings, std::not_fn(&BenchTiming::is_reference)))
        timed.winner = winner->contender;
    if (ours && other) timed.lead = to_thousandths(lead_of(*ours, *other));
    timed.verdict = ours && other ? against_other(*ours, *other) : among_themselves(timings);
    if (goal) timed.goal = judge_goal(*goal, timings);
}

}  // namespace redoubt::measure
