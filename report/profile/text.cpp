#include "report/profile/text.hpp"

#include <fmt/format.h>

#include "report/amounts.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

constexpr int kZonesShown = 12;
constexpr int kTicksShown = 3;

std::string zone_table(Node play) {
    const auto row = [](const auto&... cells) {
        return fmt::format("  {:<16}{:>10}{:>10}{:>10}{:>7}{:>10}{:>10}{:>10}\n", cells...);
    };
    double all_ns = 0;
    play["threads"].for_each_item([&](Node thread) { all_ns += thread["total_ns"].number(); });
    std::string text = row("zone", "calls", "total", "self", "share", "mean", "p99", "max");
    int shown = 0;
    play["zones"].for_each_item([&](Node zone) {
        if (++shown > kZonesShown) return;
        const auto time = [&](std::string_view key) { return short_time(zone[key].number()); };
        const double share = all_ns > 0 ? zone["self_ns"].number() / all_ns : 0;
        text += row(zone["name"].text(), zone["calls"].integer(), time("total_ns"), time("self_ns"),
                    fmt::format("{:.1f}%", share * 100), time("mean_ns"), time("p99_ns"), time("max_ns"));
    });
    if (shown > kZonesShown) text += fmt::format("  and {}\n", counted(shown - kZonesShown, "smaller zone"));
    return shown == 0 ? "" : text;
}

std::string worst_ticks(Node play) {
    std::string text;
    int shown = 0;
    play["worst"].for_each_item([&](Node tick) {
        if (++shown > kTicksShown) return;
        Node culprit(std::nullopt);
        tick["zones"].for_each_item([&](Node zone) {
            if (zone["self_ns"].number() > culprit["self_ns"].number()) culprit = zone;
        });
        text += fmt::format("  {:<10}{}: {}", shown == 1 ? "slowest" : "",
                            describe_tick({tick["tick"].integer()}), short_time(tick["ns"].number()));
        if (culprit)
            text += fmt::format(", of which {} {}", culprit["name"].text(),
                                short_time(culprit["self_ns"].number()));
        text += '\n';
    });
    return text;
}

std::string describe_one(Node play) {
    const Node tick_ns = play["tick_ns"];
    std::string text =
        fmt::format("{}: {} in {}; a tick takes {}, p99 {}, max {}\n", play["name"].text(),
                    counted(play["ticks"].integer(), "tick"), short_time(play["total_ns"].number()),
                    short_time(tick_ns["mean"].number()), short_time(tick_ns["p99"].number()),
                    short_time(tick_ns["max"].number()));
    text += zone_table(play) + worst_ticks(play);
    std::string counters;
    play["counters"].for_each_member([&](Node name, Node total) {
        counters += fmt::format("{}{} {}", counters.empty() ? "" : ", ", name.text(), total.text());
    });
    text += fmt::format("  {:<10}{}\n", "work", counters);
    text += fmt::format("  {:<10}{} with zones off, noise and all\n", "check",
                        short_time(play["bare_ns"].number()));
    if (play["raw_ns"].number() > 3 * play["total_ns"].number())
        text += "  Zones cost far more than these ticks do, so the times above are rough.\n";
    play["problems"].for_each_item(
        [&](Node problem) { text += fmt::format("  failed: {}\n", problem.text()); });
    if (const Node failure = play["failure"])
        text += fmt::format("  failed: {} at {}: {}\n", play["status"].text(),
                            describe_tick({failure["tick"].integer()}), failure["message"].text());
    return text;
}

}  // namespace

std::string describe_profile(Node result) {
    std::string text;
    result["plays"].for_each_item([&](Node play) { text += describe_one(play); });
    return text + fmt::format("Each tick is its fastest of {}. A zone costs {}, which is subtracted.\n",
                              counted(result["runs"].integer(), "run"),
                              short_time(result["clock"]["zone_ns"].number()));
}

}  // namespace redoubt::report
