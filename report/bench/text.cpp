#include "report/bench/text.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "report/amounts.hpp"
#include "report/bench/standing.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

/// "worst 1.2 us", from the key `worst_ns`.
std::string describe_metric(Node key, Node value) {
    std::string name = key.text();
    std::string amount =
        fmt::format("{:.{}f}", value.number(),
                    value.number() < 100 && value.text().find('.') != std::string::npos ? 1 : 0);
    if (name.ends_with("_ns")) amount = short_time(value.number());
    if (name.ends_with("_bytes")) amount = short_bytes(value.number());
    if (name.ends_with("_ns") || name.ends_with("_bytes")) name.erase(name.rfind('_'));
    std::ranges::replace(name, '_', ' ');
    return name + ' ' + amount;
}

std::string describe_row(Node row) {
    const double time_ns = row["ns_per_item"].number();
    const double spread_ns = (row["high_ns_per_item"].number() - row["low_ns_per_item"].number()) / 2;
    const bool has_spread = row["repetitions"].integer() > 1 && time_ns > 0;
    std::string text = fmt::format("  {} {:<22}{:>9} {:>6}", is_ours(row) ? '*' : ' ',
                                   row["contender"].text(), short_time(time_ns),
                                   has_spread ? fmt::format("+-{:.0f}%", 100 * spread_ns / time_ns) : "once");
    row["metrics"].for_each_member([&](Node key, Node value) { text += "  " + describe_metric(key, value); });
    return text + '\n';
}

std::string describe_case(Node result, Node contest) {
    std::string text = fmt::format("{}, time per {}\n", name_of_case(contest), contest["item"].text());
    for (const Node row : rows_of_case(result["results"], contest)) text += describe_row(row);
    for (const Node row : rows_of_case(result["skipped"], contest)) {
        if (row["wrong"])
            text += fmt::format("  FAILED: {}: {}\n", row["contender"].text(), row["reason"].text());
    }
    text += "  " + contest["verdict"].text();
    if (const Node goal = contest["goal"])
        text += fmt::format("\n  The goal, {}, is {}: {:.3g} times its speed.", goal["text"].text(),
                            goal["met"] ? "met" : "missed", goal["reached"].number());
    return text + "\n\n";
}

}  // namespace

std::string describe_bench(Node result) {
    std::string text;
    std::int64_t goals = 0;
    std::int64_t met = 0;
    result["cases"].for_each_item([&](Node contest) {
        text += describe_case(result, contest);
        if (contest["goal"]) ++goals;
        if (contest["goal"]["met"]) ++met;
    });
    std::set<std::string> skipped;
    result["skipped"].for_each_item([&](Node row) {
        if (!row["wrong"])
            skipped.insert(fmt::format("skipped {}: {}\n", row["contender"].text(), row["reason"].text()));
    });
    for (const std::string& line : skipped) text += line;
    text += counted(static_cast<std::int64_t>(result["cases"].size()), "case");
    if (goals > 0) text += fmt::format(", {} of {} met", met, counted(goals, "goal"));
    return text + ". Ours are starred. A time is the median, and the middle half of its repetitions.\n";
}

}  // namespace redoubt::report
