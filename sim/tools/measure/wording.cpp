#include "sim/tools/measure/wording.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::measure {
namespace {

std::string grouped(double whole) {
    std::string digits = fmt::format("{:.0f}", std::abs(whole));
    for (std::ptrdiff_t at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(digits.begin() + at, ',');
    return digits;
}

/// A sentence for each kind of thing that a gate did not compare, each after a space.
std::string describe_omissions(const GateResult& gate) {
    constexpr std::size_t kMostNamed = 3;
    std::string text;
    if (gate.times_not_compared)
        text += fmt::format(" No times were compared, because {}.", *gate.times_not_compared);
    if (!gate.unmatched.empty())
        text += fmt::format(" Measured now but not before: {}.", join_first(gate.unmatched, kMostNamed));
    if (!gate.missing.empty())
        text += fmt::format(" Measured before but not now: {}.", join_first(gate.missing, kMostNamed));
    if (gate.unmatched_fails && gate.has_unmatched())
        text += " That fails the comparison, unless you give --allow-unmatched.";
    return text;
}

std::string describe_culprit(const ComparedWork& work, const FigureChange& figure) {
    const std::string range = figure.verdict == Finding::too_noisy ? describe_range(figure) : "";
    return fmt::format("{} of {} {}", describe_figure(figure), work.name,
                       range.empty() ? "went from " + describe_change(figure.unit, figure)
                                     : "changed by anything from " + range);
}

}  // namespace

std::string short_time(double time_ns) {
    std::string_view unit = "ns";
    for (const std::string_view larger : {"us", "ms", "s"}) {
        if (time_ns < 999.5) break;
        time_ns /= 1000;
        unit = larger;
    }
    const int decimals = static_cast<int>(time_ns < 99.95) + static_cast<int>(time_ns < 9.995);
    return fmt::format("{:.{}f} {}", time_ns, decimals, unit);
}

std::string short_bytes(std::int64_t whole_bytes) {
    auto bytes = static_cast<double>(whole_bytes);
    std::string_view unit = "B";
    for (const std::string_view larger : {"KiB", "MiB", "GiB"}) {
        if (bytes < 1024) break;
        bytes /= 1024;
        unit = larger;
    }
    return fmt::format("{:.{}f} {}", bytes, unit == "B" ? 0 : 1, unit);
}

std::string describe_figure(const FigureName& figure) {
    return printable(figure.is_total() ? figure.name : figure.kind + ' ' + figure.name);
}

std::string describe_amount(Unit unit, std::optional<double> amount) {
    if (!amount) return "-";
    return unit == Unit::ns ? short_time(*amount) : grouped(*amount) + (unit == Unit::bytes ? " B" : "");
}

std::string describe_percent(std::optional<double> percent) {
    if (!percent) return {};
    if (*percent == 0) return "0%";
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(std::abs(*percent)))), 1, 10);
    return fmt::format("{:+.{}f}%", *percent, decimals);
}

std::string describe_range(const Change& change) {
    if (change.low_percent == change.high_percent || change.verdict == Finding::too_small) return {};
    return describe_percent(change.low_percent) + " to " +
           (change.high_percent < 1000 ? describe_percent(change.high_percent) : "over tenfold");
}

std::string_view describe_finding(Finding finding) {
    if (finding == Finding::too_noisy) return "too noisy to tell";
    if (finding == Finding::too_small) return "too small to time";
    return names_of(finding)[static_cast<std::size_t>(finding)];
}

std::string describe_change(Unit unit, const Change& change) {
    std::string percent = describe_percent(change.percent);
    const double plain = (change.after.value_or(0) / change.before.value_or(1) - 1) * 100;
    if (change.low_percent && std::abs(plain - change.percent.value_or(0)) >= 1)
        percent += ", allowing for the machine's speed";
    return fmt::format("{} to {}{}", describe_amount(unit, change.before),
                       describe_amount(unit, change.after), percent.empty() ? "" : " (" + percent + ")");
}

std::string summarize(const GateResult& gate, Finding worst) {
    std::int64_t compared = 0;
    std::int64_t alike = 0;
    std::string first;
    for (const ComparedWork& work : gate.works) {
        for (const FigureChange& figure : work.figures) {
            if (figure.before && figure.after && figure.verdict != Finding::too_small) ++compared;
            if (figure.verdict == worst && alike++ == 0) first = describe_culprit(work, figure);
        }
    }
    if (alike > 1) first += fmt::format(", and {} likewise", counted(alike - 1, "other figure"));

    std::string text = fmt::format("No regression in {}.", counted(compared, "figure"));
    if (worst == Finding::worse) text = fmt::format("Regression: {}.", first);
    if (worst == Finding::too_noisy) text = fmt::format("Too noisy to tell: {}.", first);
    if (worst == Finding::better) text = fmt::format("No regression, and better: {}.", first);
    if (gate.verdict == Finding::incomplete) text = "The comparison is incomplete. " + text;
    return text + describe_omissions(gate);
}

}  // namespace redoubt::measure
