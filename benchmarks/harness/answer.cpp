#include "benchmarks/harness/answer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/json_writer.hpp"
#include "core/io/text.hpp"

namespace redoubt::bench {
namespace {

/// Between the two nearest values, which must be sorted.
double quantile(std::span<const double> sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - std::floor(place));
}

/// Four digits are more than any of these times deserves.
void write_time(json::Writer& out, double time_ns) {
    out.value(*parse_number(fmt::format("{:.4g}", time_ns)));
}

void write_who(json::Writer& out, std::string_view suite, const Case& contest, const Contender& contender) {
    out.member("suite", suite);
    out.member("workload", contest.workload);
    out.member("size", contest.size);
    out.member("contender", contender.name);
    out.member("peer", contender.role == Role::peer);
    out.member("yardstick", contender.role == Role::yardstick);
}

void write_figures(json::Writer& out, const Lane& lane) {
    std::vector<double> times = lane.ns_per_item;
    std::ranges::sort(times);
    write_time(out.key("ns_per_item"), quantile(times, 0.5));
    write_time(out.key("low_ns_per_item"), quantile(times, 0.25));
    write_time(out.key("high_ns_per_item"), quantile(times, 0.75));
    out.member("repetitions", times.size());
    if (lane.answer) out.member("answer", fmt::format("{:016x}", *lane.answer));
    out.key("metrics").object([&] {
        for (const auto& [name, value] : lane.metrics) out.member(name, value);
    });
}

void write_goal(json::Writer& out, const Goal& goal) {
    out.member("ratio", goal.ratio);
    out.key("rivals").array([&] {
        for (const std::string& rival : goal.rivals) out.value(rival);
    });
    if (!goal.contender.empty()) out.member("contender", goal.contender);
}

}  // namespace

std::string case_json(std::string_view suite, const Case& contest, std::span<const Lane> lanes) {
    std::string text;
    json::Writer out(text);
    out.object([&] {
        out.member("suite", suite);
        out.member("workload", contest.workload);
        out.member("size", contest.size);
        out.member("item", contest.item);
        out.member("about", contest.about);
        if (contest.goal) out.key("goal").object([&] { write_goal(out, *contest.goal); });
        out.key("results").array([&] {
            for (const Lane& lane : lanes) {
                if (lane.ns_per_item.empty()) continue;
                out.object([&] {
                    write_who(out, suite, contest, lane.contender);
                    write_figures(out, lane);
                });
            }
        });
        out.key("skipped").array([&] {
            for (const Lane& lane : lanes) {
                if (!lane.ns_per_item.empty()) continue;
                out.object([&] {
                    write_who(out, suite, contest, lane.contender);
                    out.member("wrong", !lane.error.empty());
                    out.member("reason", lane.error.empty() ? lane.contender.skipped : lane.error);
                });
            }
        });
    });
    return text;
}

}  // namespace redoubt::bench
