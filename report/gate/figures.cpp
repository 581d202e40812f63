#include "report/gate/figures.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "report/bench/standing.hpp"

namespace redoubt::report {
namespace {

/// A change of less than this share of a play's time does not matter.
constexpr double kLeastShare = 0.005;

/// The cost of a zone has been subtracted, but it varies by about this share with the code around it.
constexpr double kCostError = 0.1;

/// A benchmark counts the pages that blocks lie on, and so depends a little on where the system put them.
constexpr double kHeldGrainBytes = 2 * 4096;
constexpr double kHeldError = 0.02;

/// What a damaged result holds beyond these bounds would make ratios meaningless.
double amount(Node number) {
    constexpr double kMost = 1e18;
    return std::clamp(number.number(), 0.0, kMost);
}

std::vector<double> sorted_amounts(Node array) {
    std::vector<double> amounts;
    array.for_each_item([&](Node item) { amounts.push_back(amount(item)); });
    std::ranges::sort(amounts);
    return amounts;
}

/// Noise only adds time, so what counts is how nearly the fastest run was repeated.
double spread_of(Node runs) {
    const std::vector<double> times = sorted_amounts(runs);
    return times.size() < 2 || times[1] == 0 ? 0 : (times[1] - times[0]) / times[1];
}

/// How much longer the mean run took than `fastest_ns`, the sum of each tick's fastest.
double excess_of(Node runs, double fastest_ns) {
    const std::vector<double> times = sorted_amounts(runs);
    if (times.empty() || fastest_ns == 0) return 1;
    return std::max(1.0,
                    std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()) / fastest_ns);
}

Figure figure_of_zone(Node zone, double least_ns, double call_error_ns, double play_excess) {
    const Node runs = zone["run_self_ns"];
    Figure figure{"zone", zone["name"].text(), Unit::ns, amount(zone["self_ns"]), spread_of(runs)};
    figure.grain = std::max(least_ns, amount(zone["calls"]) * call_error_ns);

    // A long tick is disturbed in every run, so its zones keep the noise that the others shed.
    figure.stall = std::max(1.0, play_excess / excess_of(runs, figure.value));
    return figure;
}

Reading reading_of_play(Node result, Node play) {
    std::string name = play["name"].raw().empty() ? play["id"].text() : play["name"].text();
    if (play["render"]) name += fmt::format(" ({})", describe_drawing(result, play));
    return {fmt::format("{} {} {}", play["id"].text(), play["tick"].text(), describe_drawing(result, play)),
            std::move(name)};
}

Reading read_profiled(Node result, Node play) {
    Reading reading = reading_of_play(result, play);
    const std::vector<double> yardsticks = sorted_amounts(play["yardstick_ns"]);
    reading.yardstick_ns = yardsticks.empty() ? 0 : yardsticks.front();

    const double call_error_ns = kCostError * amount(result["clock"]["zone_ns"]);
    Figure total{kTotal, "time", Unit::ns, 0, spread_of(play["run_ns"])};
    play["zones"].for_each_item([&](Node zone) {
        total.value += amount(zone["self_ns"]);
        total.grain += amount(zone["calls"]) * call_error_ns;
    });
    const double excess = excess_of(play["run_ns"], amount(play["total_ns"]));
    double unstalled_ns = 0;
    play["zones"].for_each_item([&](Node zone) {
        reading.figures.push_back(figure_of_zone(zone, kLeastShare * total.value, call_error_ns, excess));
        unstalled_ns += reading.figures.back().value / reading.figures.back().stall;
    });
    if (unstalled_ns > 0) total.stall = total.value / unstalled_ns;
    reading.figures.insert(reading.figures.begin(), total);
    play["counters"].for_each_member([&](Node name, Node count) {
        reading.figures.push_back({"counter", name.text(), Unit::count, amount(count)});
    });
    return reading;
}

Reading read_tracked(Node result, Node play) {
    Reading reading = reading_of_play(result, play);
    const auto add = [&](std::string_view kind, std::string name, Unit unit, Node value) {
        if (value) reading.figures.push_back({kind, std::move(name), unit, amount(value)});
    };
    add(kTotal, "peak bytes", Unit::bytes, play["peak_bytes"]);
    add(kTotal, "leaked bytes", Unit::bytes, play["leaked_bytes"]);
    add(kTotal, "allocations", Unit::count, play["allocations"]);
    play["tags"].for_each_item([&](Node tag) {
        add("tag", tag["name"].text() + " peak bytes", Unit::bytes, tag["peak_bytes"]);
        add("tag", tag["name"].text() + " allocations", Unit::count, tag["allocations"]);
    });
    return reading;
}

Reading read_raced(Node result, Node contest) {
    const std::string name = name_of_case(contest);
    Reading reading{uses_own_play(contest) ? name + ' ' + result["play"]["id"].text() : name, name,
                    amount(contest["yardstick_ns"])};
    for (const Node row : rows_of_case(result["results"], contest)) {
        Figure time{"contender", row["contender"].text(), Unit::ns, amount(row["ns_per_item"])};
        const double gap_ns = std::max(amount(row["high_ns_per_item"]) - amount(row["low_ns_per_item"]), 0.0);
        if (time.value > 0) time.spread = std::min(gap_ns / time.value, 1.0);
        if (row["peer"]) reading.peers.push_back(time);
        if (!is_ours(row)) continue;
        reading.figures.push_back(time);
        if (const Node held = row["metrics"]["held_bytes"])
            reading.figures.push_back({time.kind, time.name + " held bytes", Unit::bytes, amount(held), 0,
                                       std::max(kHeldGrainBytes, kHeldError * amount(held))});
    }
    return reading;
}

/// A command joins the gate and the trend with a row here.
struct Reader {
    std::string_view command;
    std::string_view list;  ///< The key of its subjects.
    Reading (*read)(Node result, Node subject);
};

constexpr std::array kReaders{Reader{"profile", "plays", read_profiled},
                              Reader{"memory", "plays", read_tracked}, Reader{"bench", "cases", read_raced}};

const Reader* reader_of(Node result) {
    const auto* const found = std::ranges::find(kReaders, result["command"].raw(), &Reader::command);
    return found == kReaders.end() ? nullptr : found;
}

}  // namespace

const Figure* Reading::find(const Figure& like) const {
    const auto found = std::ranges::find_if(figures, [&](const Figure& own) { return own.is_same_as(like); });
    return found == figures.end() ? nullptr : &*found;
}

std::string describe_drawing(Node result, Node play) {
    if (!play["render"]) return "not drawn";
    return "drawn at " + play["render"].text() +
           (result["encode"] ? ", encoded as " + result["encode"].text() : "");
}

Result<> check_figures(const StoredResult& result) {
    const Reader* const reader = reader_of(result.root());
    if (reader == nullptr) return {};
    std::string flaw;
    const auto expect_number = [&](Node value, std::string_view key) {
        if (!value || !value.raw().empty() || value.text() == "true" || value.text().empty())
            flaw = fmt::format("'{}' is not a number", key);
    };
    result.root()[reader->list].for_each_item([&](Node subject) {
        if (reader->command == "memory") expect_number(subject["peak_bytes"], "peak_bytes");
        if (reader->command != "profile") return;
        if (!subject["zones"] || subject["counters"].size() == 0)
            flaw = "a play has no 'zones' or no 'counters'";
        subject["zones"].for_each_item([&](Node zone) { expect_number(zone["self_ns"], "self_ns"); });
        subject["counters"].for_each_member(
            [&](Node name, Node total) { expect_number(total, name.text()); });
    });
    result.root()["results"].for_each_item(
        [&](Node row) { expect_number(row["ns_per_item"], "ns_per_item"); });
    if (flaw.empty()) return {};
    return damaged(result, flaw);
}

bool is_measurement(Node result) { return reader_of(result) != nullptr; }

std::vector<Reading> readings_of(Node result) {
    const Reader* const reader = reader_of(result);
    if (reader == nullptr) return {};
    std::vector<Reading> readings;
    std::set<std::string> seen;
    result[reader->list].for_each_item([&](Node subject) {
        Reading reading = reader->read(result, subject);
        if (seen.insert(reading.key).second) readings.push_back(std::move(reading));
    });
    return readings;
}

std::string_view name_of(Unit unit) {
    if (unit == Unit::ns) return "ns";
    return unit == Unit::bytes ? "bytes" : "count";
}

void write_machine(json::Writer& out, Node result) {
    if (!result["machine"]) {
        out.key("machine").null();
        return;
    }
    out.key("machine").object([&] {
        for (const char* key : {"cpu", "cores"}) result["machine"][key].write(out.key(key));
    });
}

void write_figure_name(json::Writer& out, const Figure& figure) {
    out.member("kind", figure.kind);
    out.member("name", figure.name);
    out.member("unit", name_of(figure.unit));
}

}  // namespace redoubt::report
