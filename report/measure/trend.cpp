#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/escape.hpp"
#include "report/measure/forms.hpp"
#include "sim/tools/measure/wording.hpp"

namespace redoubt::report {
namespace {

using measure::Finding;
using measure::TrendChange;
using measure::TrendResult;

/// The play or benchmark, the measurement, its change, and when that was. All are printable.
using ChangeRow = std::array<std::string, 4>;

enum Part : std::uint8_t { worse_now, earlier, history, overall };
constexpr std::array kPartTitles{"Worse now", "Earlier regressions", "Every change, newest first",
                                 "From the first result to the latest"};

/// The rows of each part, by their rank in it.
using TrendRows = std::map<Part, std::multimap<std::pair<Finding, double>, ChangeRow>>;

/// "abc123 (2026-03-14)". A damaged result may name a point that it lacks.
std::string describe_point(const measure::Trend& trend, std::size_t point) {
    const measure::Stamp stamp = point < trend.points.size() ? trend.points[point].stamp : measure::Stamp{};
    return printable(stamp.label.value_or("") +
                     (stamp.date.empty() ? "" : " (" + stamp.date.substr(0, 10) + ")"));
}

void add_rows(TrendRows& rows, const measure::Trend& trend, const std::string& work,
              const measure::FigureHistory& figure) {
    const auto at = [&](std::size_t point) { return describe_point(trend, point); };
    const auto add = [&](Part part, const TrendChange& change, const std::string& when) {
        const auto newest_first = std::pair(Finding::same, -static_cast<double>(change.point));
        rows[part].emplace(
            part == history ? newest_first : severity_of(change),
            ChangeRow{work, describe_figure(figure), describe_change(figure.unit, change), when});
    };
    const auto add_range = [&](Part part, const TrendChange& change, std::string_view how) {
        add(part, change, fmt::format("{} between {} and {}", how, at(change.from_point), at(change.point)));
    };
    const auto lasts = [](const auto& each) { return !each.undone_point && each.verdict == Finding::worse; };
    for (const TrendChange& each : figure.regressions) {
        const char* fate = lasts(each) ? "not undone as of" : "too noisy to tell whether undone as of";
        add(lasts(each) ? worse_now : earlier, each,
            fmt::format("first seen in {}, {} {}", at(each.since_point),
                        each.undone_point ? "undone in" : fate, at(each.undone_point.value_or(each.point))));
    }
    for (const auto& step : figure.steps) add_range(history, step, describe_finding(step.verdict));
    for (const auto& drift : figure.drifts)
        add_range(history, drift, fmt::format("gradual {}", describe_finding(drift.verdict)));
    if (!figure.overall) return;
    if (figure.is_total() || figure.overall->has_moved())
        add_range(overall, *figure.overall, describe_finding(figure.overall->verdict));
    // A time can end up worse without a rise that lasted, and an older trend lists no regressions.
    if (figure.overall->verdict == Finding::worse && std::ranges::none_of(figure.regressions, lasts))
        add_range(worse_now, *figure.overall, "at some point");
}

TrendRows rows_of(const measure::Trend& trend) {
    TrendRows rows;
    for (const measure::WorkHistory& work : trend.works) {
        for (const auto& figure : work.figures) add_rows(rows, trend, printable(work.name), figure);
    }
    return rows;
}

std::string summarize_trend(const TrendResult& result, const TrendRows& rows) {
    const std::string failed = result.passed() ? "" : "FAILED: the latest result is of a run that failed. ";
    if (!result.trend.compared)
        return failed + "Nothing was compared, because no two results measured the same thing.";
    const std::int64_t count = rows.contains(worse_now) ? std::ssize(rows.at(worse_now)) : 0;
    const std::string found = counted(count, "regression") + (count == 1 ? " remains" : " remain");
    return fmt::format("{}After {}, {}.", failed, counted(std::ssize(result.trend.points), "result"),
                       count == 0 ? "nothing is clearly worse now" : found);
}

std::string describe_trend(const TrendResult& result) {
    const TrendRows rows = rows_of(result.trend);
    std::string text = summarize_trend(result, rows) + '\n';
    for (const auto& [part, ranked] : rows) {
        text += fmt::format("\n{}:\n", kPartTitles.at(part));
        for (const auto& [rank, row] : ranked)
            text += fmt::format("  {}: {} went from {}\n    {}\n", row[0], row[1], row[2], row[3]);
    }
    return text;
}

std::string trend_markdown(const TrendResult& result, std::size_t most_bytes) {
    const TrendRows rows = rows_of(result.trend);
    // Each row is a section, so that a long table is cut short and not left out.
    std::vector<std::string> sections;
    for (const auto& [part, ranked] : rows) {
        sections.push_back(
            fmt::format("### {}\n\n| Play or benchmark | Measurement | Change | When |\n|---|---|---|---|\n",
                        kPartTitles.at(part)));
        for (const auto& [rank, row] : ranked)
            sections.push_back("| " + join(row, " | ", markdown_cell) + " |\n");
        sections.back() += '\n';
    }
    return markdown_within(most_bytes, fmt::format("## Trend\n\n**{}**\n\n", summarize_trend(result, rows)),
                           sections);
}

}  // namespace

Forms forms_of(const TrendResult& result) {
    Forms forms = plain_forms(result, describe_trend);
    forms.page = [](const ResultHeader& /*header*/) { return Page{"trend", "A trend of saved results."}; };
    forms.markdown = [&result](const ResultHeader& /*header*/, std::size_t most_bytes) {
        return trend_markdown(result, most_bytes);
    };
    return forms;
}

}  // namespace redoubt::report
