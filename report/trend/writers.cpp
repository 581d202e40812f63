#include "report/trend/writers.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "report/escape.hpp"
#include "report/gate/figures.hpp"
#include "report/gate/wording.hpp"
#include "report/markdown.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

/// A step, a drift or an overall change.
struct ChangeRow {
    Node subject;
    Node figure;
    Node change;
};

struct TrendRows {
    std::vector<Node> points;
    std::map<std::int64_t, std::vector<ChangeRow>> steps;  ///< By the first point to show them.
    std::vector<ChangeRow> drifts;
    std::vector<ChangeRow> overall;  ///< Of each total, and of each other figure that rose or fell.

    Node point(std::int64_t index) const {
        return index >= 0 && index < std::ssize(points) ? points[index] : Node(std::nullopt);
    }
    std::string label(Node index) const { return point(index.integer())["label"].text(); }
};

TrendRows rows_of_trend(Node trend) {
    TrendRows rows;
    trend["points"].for_each_item([&](Node point) { rows.points.push_back(point); });
    trend["subjects"].for_each_item([&](Node subject) {
        subject["figures"].for_each_item([&](Node figure) {
            figure["steps"].for_each_item(
                [&](Node step) { rows.steps[step["point"].integer()].push_back({subject, figure, step}); });
            figure["drifts"].for_each_item(
                [&](Node drift) { rows.drifts.push_back({subject, figure, drift}); });
            const Node overall = figure["overall"];
            const std::string_view verdict = overall["verdict"].raw();
            if (overall && (figure["kind"].raw() == kTotal || verdict == "worse" || verdict == "better"))
                rows.overall.push_back({subject, figure, overall});
        });
    });
    return rows;
}

struct Directions {
    std::int64_t up = 0;
    std::int64_t down = 0;

    void add(std::span<const ChangeRow> rows) {
        for (const ChangeRow& row : rows) {
            up += row.change["verdict"].raw() == "worse" ? 1 : 0;
            down += row.change["verdict"].raw() == "better" ? 1 : 0;
        }
    }
    bool any() const { return up + down > 0; }
    std::string describe(std::string_view noun) const {
        return fmt::format("{} up and {} down", counted(up, noun), down);
    }
};

std::string summarise(Node result, const TrendRows& rows) {
    const std::string failed = result["ok"] ? "" : " The latest result failed.";
    if (result["trend"]["compared"].text() == "false")
        return "Nothing was compared, because no two results measured the same thing." + failed;
    Directions steps;
    Directions drifts;
    Directions overall;
    for (const auto& [point, at_point] : rows.steps) steps.add(at_point);
    drifts.add(rows.drifts);
    overall.add(rows.overall);

    std::string text = steps.any() ? steps.describe("step") : "No step or drift";
    if (drifts.any()) text = drifts.describe("drift") + (steps.any() ? ", and " + text + ',' : "");
    text += fmt::format(" in {}.", counted(std::ssize(rows.points), "result"));
    if (overall.any())
        text += fmt::format(" From first to latest, {} rose and {} fell.", counted(overall.up, "figure"),
                            overall.down);
    return text + failed;
}

std::string text_of_ranges(std::string_view title, const TrendRows& rows, std::span<const ChangeRow> ranges) {
    if (ranges.empty()) return {};
    std::string text = fmt::format("{}\n", title);
    for (const auto& [subject, figure, change] : ranges)
        text +=
            fmt::format("  {} of {}, from {} to {}: {}, {}\n", describe_figure(figure),
                        subject["name"].text(), rows.label(change["from_point"]), rows.label(change["point"]),
                        describe_change(figure, change), describe_verdict(change["verdict"]));
    return text + '\n';
}

std::string cells_of(const ChangeRow& row) {
    const auto& [subject, figure, change] = row;
    return fmt::format("| {} | {} | {} | {} | {} |", markdown_cell(subject["name"].raw()),
                       markdown_cell(describe_figure(figure)), describe_amount(figure, change["before"]),
                       describe_amount(figure, change["after"]), describe_percent(change["change_percent"]));
}

std::string table_of_steps(Node point, std::span<const ChangeRow> steps) {
    std::string text =
        fmt::format("### {}\n\n| Subject | Figure | Before | After | Change |\n|---|---|--:|--:|--:|\n",
                    markdown_code(point["label"].text()));
    for (const ChangeRow& step : steps) text += cells_of(step) + '\n';
    return text + '\n';
}

std::string table_of_ranges(std::string_view title, const TrendRows& rows,
                            std::span<const ChangeRow> ranges) {
    if (ranges.empty()) return {};
    std::string text = fmt::format(
        "### {}\n\n| Subject | Figure | Before | After | Change | Verdict | From | To |\n"
        "|---|---|--:|--:|--:|---|---|---|\n",
        title);
    for (const ChangeRow& row : ranges)
        text += fmt::format("{} {} | {} | {} |\n", cells_of(row), describe_verdict(row.change["verdict"]),
                            markdown_cell(rows.label(row.change["from_point"])),
                            markdown_cell(rows.label(row.change["point"])));
    return text + '\n';
}

}  // namespace

std::string describe_trend(Node result) {
    const TrendRows rows = rows_of_trend(result["trend"]);
    std::string text;
    for (const auto& [index, steps] : rows.steps) {
        text += fmt::format("{} {}\n", rows.point(index)["label"].text(), rows.point(index)["date"].text());
        for (const auto& [subject, figure, change] : steps)
            text += fmt::format("  {:<7}{} of {}: {}\n", change["verdict"].text(), describe_figure(figure),
                                subject["name"].text(), describe_change(figure, change));
        text += '\n';
    }
    return text + text_of_ranges("Drift", rows, rows.drifts) +
           text_of_ranges("From first to latest", rows, rows.overall) + summarise(result, rows) + '\n';
}

std::string trend_markdown(Node result, std::size_t most_bytes) {
    const TrendRows rows = rows_of_trend(result["trend"]);
    std::vector<std::string> sections;
    sections.reserve(rows.steps.size() + 2);
    for (const auto& [index, steps] : rows.steps)
        sections.push_back(table_of_steps(rows.point(index), steps));
    sections.push_back(table_of_ranges("Drift", rows, rows.drifts));
    sections.push_back(table_of_ranges("From first to latest", rows, rows.overall));
    std::ranges::reverse(sections);
    return markdown_within(most_bytes, fmt::format("## Trend\n\n**{}**\n\n", summarise(result, rows)),
                           sections);
}

}  // namespace redoubt::report
