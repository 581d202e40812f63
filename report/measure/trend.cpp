#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/escape.hpp"
#include "report/measure/forms.hpp"
#include "sim/tools/measure/wording.hpp"

namespace redoubt::report {
namespace {

using measure::TrendResult;

/// A step, a drift or an overall change.
struct ChangeRow {
    std::string work;
    measure::FigureName figure;
    measure::TrendChange change;
    std::string from;  ///< The labels of its points.
    std::string to;
};

struct TrendRows {
    std::map<std::size_t, std::vector<ChangeRow>> steps;  ///< By the first point to show them.
    std::vector<ChangeRow> drifts;
    std::vector<ChangeRow> overall;  ///< Of each total, and of each other figure that rose or fell.
};

/// A damaged result may name a point that it lacks.
measure::Stamp stamp_at(const measure::Trend& trend, std::size_t point) {
    return point < trend.points.size() ? trend.points[point].stamp : measure::Stamp{};
}

TrendRows rows_of(const measure::Trend& trend) {
    const auto label = [&](std::size_t point) {
        return printable(stamp_at(trend, point).label.value_or(""));
    };
    TrendRows rows;
    for (const measure::WorkHistory& work : trend.works) {
        for (const measure::FigureHistory& figure : work.figures) {
            const auto row = [&](const measure::TrendChange& change) {
                return ChangeRow{printable(work.name), figure, change, label(change.from_point),
                                 label(change.point)};
            };
            for (const measure::TrendChange& step : figure.steps) rows.steps[step.point].push_back(row(step));
            std::ranges::transform(figure.drifts, std::back_inserter(rows.drifts), row);
            if (figure.overall && (figure.is_total() || figure.overall->has_moved()))
                rows.overall.push_back(row(*figure.overall));
        }
    }
    return rows;
}

/// How many of some changes rose, and how many fell.
std::pair<std::int64_t, std::int64_t> count_directions(std::span<const ChangeRow> rows) {
    const auto verdict = [](const ChangeRow& row) { return row.change.verdict; };
    return {std::ranges::count(rows, measure::Finding::worse, verdict),
            std::ranges::count(rows, measure::Finding::better, verdict)};
}

/// "2 steps up and 1 down", or nothing.
std::string describe_directions(std::span<const ChangeRow> rows, std::string_view noun) {
    const auto [up, down] = count_directions(rows);
    return up + down == 0 ? "" : fmt::format("{} up and {} down", counted(up, noun), down);
}

std::string summarize_trend(const TrendResult& result, const TrendRows& rows) {
    const std::string failed = result.passed() ? "" : " The latest result failed.";
    if (!result.trend.compared)
        return "Nothing was compared, because no two results measured the same thing." + failed;
    std::vector<ChangeRow> all_steps;
    for (const auto& [point, at_point] : rows.steps)
        all_steps.insert(all_steps.end(), at_point.begin(), at_point.end());
    const std::string steps = describe_directions(all_steps, "step");
    std::string text = describe_directions(rows.drifts, "drift");
    if (!steps.empty()) text += text.empty() ? steps : ", and " + steps + ',';
    if (text.empty()) text = "No step or drift";
    text += fmt::format(" in {}.", counted(std::ssize(result.trend.points), "result"));
    if (const auto [up, down] = count_directions(rows.overall); up + down > 0)
        text += fmt::format(" From first to latest, {} rose and {} fell.", counted(up, "figure"), down);
    return text + failed;
}

std::string text_of_ranges(std::string_view title, std::span<const ChangeRow> ranges) {
    if (ranges.empty()) return {};
    std::string text = fmt::format("{}\n", title);
    for (const auto& [work, figure, change, from, to] : ranges)
        text += fmt::format("  {} of {}, from {} to {}: {}, {}\n", describe_figure(figure), work, from, to,
                            describe_change(figure.unit, change), describe_finding(change.verdict));
    return text + '\n';
}

/// The steps, then the drifts, and then the changes from first to latest.
std::string describe_trend(const TrendResult& result) {
    const TrendRows rows = rows_of(result.trend);
    std::string text;
    for (const auto& [point, steps] : rows.steps) {
        text += fmt::format("{} {}\n", steps.front().to, printable(stamp_at(result.trend, point).date));
        for (const auto& [work, figure, change, from, to] : steps)
            text += fmt::format("  {:<7}{} of {}: {}\n", describe_finding(change.verdict),
                                describe_figure(figure), work, describe_change(figure.unit, change));
        text += '\n';
    }
    return text + text_of_ranges("Drift", rows.drifts) +
           text_of_ranges("From first to latest", rows.overall) + summarize_trend(result, rows) + '\n';
}

std::string cells_of(const ChangeRow& row) {
    return fmt::format(
        "| {} | {} | {} | {} | {} |", markdown_cell(row.work), markdown_cell(describe_figure(row.figure)),
        describe_amount(row.figure.unit, row.change.before),
        describe_amount(row.figure.unit, row.change.after), measure::describe_percent(row.change.percent));
}

std::string table_of_steps(std::span<const ChangeRow> steps) {
    std::string text =
        fmt::format("### {}\n\n| Subject | Figure | Before | After | Change |\n|---|---|--:|--:|--:|\n",
                    markdown_code(steps.front().to));
    for (const ChangeRow& step : steps) text += cells_of(step) + '\n';
    return text + '\n';
}

std::string table_of_ranges(std::string_view title, std::span<const ChangeRow> ranges) {
    if (ranges.empty()) return {};
    std::string text = fmt::format(
        "### {}\n\n| Subject | Figure | Before | After | Change | Verdict | From | To |\n"
        "|---|---|--:|--:|--:|---|---|---|\n",
        title);
    for (const ChangeRow& row : ranges)
        text += fmt::format("{} {} | {} | {} |\n", cells_of(row), describe_finding(row.change.verdict),
                            markdown_cell(row.from), markdown_cell(row.to));
    return text + '\n';
}

/// In the opposite order to the text, since the end may find no room.
std::string trend_markdown(const TrendResult& result, std::size_t most_bytes) {
    const TrendRows rows = rows_of(result.trend);
    std::vector<std::string> sections{table_of_ranges("From first to latest", rows.overall),
                                      table_of_ranges("Drift", rows.drifts)};
    for (const auto& [point, steps] : std::views::reverse(rows.steps))
        sections.push_back(table_of_steps(steps));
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
