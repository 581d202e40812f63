#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/text.hpp"
#include "report/measure/forms.hpp"
#include "report/measure/plays.hpp"
#include "report/play_text.hpp"
#include "sim/tools/measure/amounts.hpp"

namespace redoubt::report {
namespace {

using measure::ProfiledPlay;
using measure::ProfileResult;
using measure::short_time;

constexpr std::ptrdiff_t kZonesShown = 12;
constexpr std::ptrdiff_t kTicksShown = 3;

std::string zone_table(const ProfiledPlay& play) {
    constexpr std::string_view kRow = "  {:<16}{:>10}{:>10}{:>10}{:>7}{:>10}{:>10}{:>10}\n";
    if (play.zones.empty()) return {};
    double all_ns = 0;
    for (const measure::ThreadTime& thread : play.threads) all_ns += thread.total_ns;

    std::string text = fmt::format(kRow, "zone", "calls", "total", "self", "share", "mean", "p99", "max");
    for (const measure::ZoneTimes& zone : play.zones | std::views::take(kZonesShown))
        text += fmt::format(kRow, printable(zone.name), zone.calls, short_time(zone.total_ns),
                            short_time(zone.self_ns),
                            fmt::format("{:.1f}%", all_ns > 0 ? zone.self_ns / all_ns * 100 : 0),
                            short_time(zone.mean_ns), short_time(zone.p99_ns), short_time(zone.max_ns));
    if (const std::ptrdiff_t more = std::ssize(play.zones) - kZonesShown; more > 0)
        text += fmt::format("  and {}\n", counted(more, "smaller zone"));
    return text;
}

std::string slowest_ticks(const ProfiledPlay& play) {
    std::string text;
    for (const measure::SlowTick& tick : play.worst | std::views::take(kTicksShown)) {
        text += fmt::format("  {:<10}{}: {}", text.empty() ? "slowest" : "", describe_tick(tick.tick),
                            short_time(tick.ns));
        const auto culprit = std::ranges::max_element(tick.zones, {}, &measure::TickZone::self_ns);
        if (culprit != tick.zones.end() && culprit->self_ns > 0)
            text += fmt::format(", of which {} {}", printable(culprit->name), short_time(culprit->self_ns));
        text += '\n';
    }
    return text;
}

std::string describe_times(const ProfiledPlay& play) {
    std::string counters;
    for (const auto& [name, total] : play.counters)
        counters += fmt::format("{}{} {}", counters.empty() ? "" : ", ", printable(name), total);

    std::string text =
        fmt::format("{}: {} in {}; a tick takes {}, p99 {}, max {}\n", printable(play.name),
                    counted(play.ticks, "tick"), short_time(play.total_ns), short_time(play.tick_ns.mean_ns),
                    short_time(play.tick_ns.p99_ns), short_time(play.tick_ns.max_ns));
    text += zone_table(play) + slowest_ticks(play);
    text += fmt::format("  work      {}\n", counters);
    text += fmt::format("  check     {} with zones off, noise and all\n", short_time(play.bare_ns));
    if (play.raw_ns > 3 * play.total_ns)
        text += "  Zones cost far more than these ticks do, so the times above are rough.\n";
    for (const std::string& problem : play.problems)
        text += fmt::format("  failed: {}\n", printable(problem));
    if (play.verdict.failure)
        text += fmt::format("  failed: {} at {}\n", to_string(play.verdict.status),
                            describe_failure(*play.verdict.failure));
    return text;
}

std::string describe_profile(const ProfileResult& result) {
    std::string text;
    for (const ProfiledPlay& play : result.plays) text += describe_times(play);
    return text + fmt::format("Each tick is its fastest of {}. A zone costs {}, which is subtracted.\n",
                              counted(result.method.runs, "run"), short_time(result.method.clock.zone_ns));
}

/// Writes one thread's events of a Chrome trace.
class TraceThread {
public:
    TraceThread(json::Writer& out, std::int64_t process, std::int64_t thread)
        : out_(out), process_(process), thread_(thread) {}

    void name(std::string_view what, const std::string& name) const {
        event(what, "M", [&] { out_.key("args").object([&] { out_.member("name", name); }); });
    }

    void span(std::string_view name, std::int64_t from_ns, std::int64_t to_ns) const {
        event(name, "X", [&] {
            out_.member("ts", microseconds(from_ns));
            out_.member("dur", microseconds(to_ns) - microseconds(from_ns));
        });
    }

    /// A tick's number is an event of its own, since speedscope takes a span's `args` for part of its name.
    void tick(std::int64_t number, std::int64_t start_ns) const {
        event(fmt::format("tick {}", number), "i", [&] { out_.member("ts", microseconds(start_ns)); });
    }

private:
    void event(std::string_view name, std::string_view phase, const auto& write_rest) const {
        out_.object([&] {
            out_.member("name", name);
            out_.member("ph", phase);
            out_.member("pid", process_);
            out_.member("tid", thread_);
            write_rest();
        });
    }

    /// Viewers add start and duration in floating point, and a rounding there would push a span out of its
    /// parent. Multiples of 1/1024 add exactly.
    static double microseconds(std::int64_t time_ns) {
        return std::round(static_cast<double>(time_ns) * 1.024) / 1024;
    }

    json::Writer& out_;
    std::int64_t process_;
    std::int64_t thread_;
};

/// Ticks of the first thread whose detail was not kept are one event.
void write_timeline(const TraceThread& trace, const measure::ThreadTimeline& timeline,
                    const ProfiledPlay& play) {
    std::int64_t end_ns = 0;
    std::int64_t next_tick = play.first_tick.raw;
    const auto fill_gap = [&](std::int64_t tick, std::int64_t until_ns) {
        if (timeline.thread == 0 && tick > next_tick && until_ns > end_ns)
            trace.span("ticks without detail", end_ns, until_ns);
    };
    for (const std::vector<std::int64_t>& frame : timeline.frames) {
        if (frame.size() < 2) continue;
        const std::int64_t start_ns = frame[1];
        fill_gap(frame[0], start_ns);
        next_tick = frame[0] + 1;
        end_ns = start_ns;
        trace.tick(frame[0], start_ns);
        for (std::size_t at = 2; at + 4 <= frame.size(); at += 4) {
            const auto node = static_cast<std::size_t>(frame[at]);
            const std::int64_t from_ns = start_ns + frame[at + 1];
            const std::int64_t to_ns = from_ns + frame[at + 2];
            if (node >= play.tree.size() || to_ns <= from_ns) continue;
            trace.span(play.tree[node].name, from_ns, to_ns);
            end_ns = std::max(end_ns, to_ns);
        }
    }
    fill_gap(play.summary.tick.raw + 1, timeline.end_ns);
}

void write_process(json::Writer& out, std::int64_t process, const ProfiledPlay& play) {
    TraceThread(out, process, 1).name("process_name", printable(play.name));
    if (!play.detail) return;
    for (std::size_t thread = 0; thread < std::min(play.threads.size(), play.detail->timeline.size());
         ++thread) {
        const TraceThread trace(out, process, static_cast<std::int64_t>(thread) + 1);
        trace.name("thread_name", printable(play.threads[thread].name));
        write_timeline(trace, play.detail->timeline[thread], play);
    }
}

/// Chrome's trace format, with a process for each play.
std::string to_chrome_trace(const ProfileResult& result) {
    std::string text;
    json::Writer out(text, 2);
    out.object([&] {
        out.member("displayTimeUnit", "ns");
        out.key("traceEvents").array([&] {
            for (std::int64_t process = 0; const ProfiledPlay& play : result.plays)
                write_process(out, ++process, play);
        });
    });
    return text + '\n';
}

/// The format has no way to quote its separator.
std::string folded_name(std::string_view name) {
    std::string text = printable(name);
    std::ranges::replace(text, ';', ',');
    return text;
}

/// A line for each path of zones, with its own time in whole nanoseconds.
std::string to_folded_stacks(const ProfileResult& result) {
    std::string text;
    for (const ProfiledPlay& play : result.plays) {
        std::vector<std::string> paths;
        for (const measure::ZoneNode& node : play.tree) {
            std::string path = result.plays.size() > 1 ? folded_name(play.name) + ';' : "";
            if (play.threads.size() > 1 && node.thread < play.threads.size())
                path += folded_name(play.threads[node.thread].name) + ';';
            if (static_cast<std::size_t>(node.parent) < paths.size()) path = paths[node.parent] + ';';
            paths.push_back(path + folded_name(node.name));
            if (node.self_ns > 0) text += fmt::format("{} {:.0f}\n", paths.back(), node.self_ns);
        }
    }
    return text;
}

}  // namespace

Forms forms_of(const ProfileResult& result) {
    Forms forms = forms_of_plays(result, describe_profile, "profile", "time");
    forms.chrome_trace = [&result] { return to_chrome_trace(result); };
    forms.folded_stacks = [&result] { return to_folded_stacks(result); };
    return forms;
}

}  // namespace redoubt::report
