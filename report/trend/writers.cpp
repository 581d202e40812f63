#include "report/trend/writers.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "report/escape.hpp"
#include "report/gate/wording.hpp"
#include "report/markdown.hpp"
#include "report/text.hpp"

namespace redoubt::report {
namespace {

struct ShownStep {
    Node subject;
    Node figure;
    Node change;
};

/// One result, and the steps that it was the first to show.
struct Point {
    Node result;
    std::vector<ShownStep> steps{};

    std::string label() const { return result["label"].text(); }
};

std::vector<Point> points_of(Node trend) {
    std::vector<Point> points;
    trend["points"].for_each_item([&](Node result) { points.push_back({result}); });
    trend["subjects"].for_each_item([&](Node subject) {
        subject["figures"].for_each_item([&](Node figure) {
            figure["steps"].for_each_item([&](Node change) {
                const auto at = static_cast<std::size_t>(change["point"].integer());
                if (at < points.size()) points[at].steps.push_back({subject, figure, change});
            });
        });
    });
    return points;
}

std::string summarise(Node result, const std::vector<Point>& points) {
    std::int64_t up = 0;
    std::int64_t down = 0;
    for (const Point& point : points) {
        for (const ShownStep& step : point.steps) ++(step.change["verdict"].raw() == "worse" ? up : down);
    }
    const std::string steps =
        up + down == 0 ? "No step" : fmt::format("{} up and {} down", counted(up, "step"), down);
    return fmt::format("{} in {}.{}", steps, counted(std::ssize(points), "result"),
                       result["ok"] ? "" : " The latest result failed.");
}

std::string section_of(const Point& point) {
    std::string text =
        fmt::format("### {}\n\n| Subject | Figure | Before | After | Change |\n|---|---|--:|--:|--:|\n",
                    markdown_code(point.label()));
    for (const auto& [subject, figure, change] : point.steps)
        text +=
            fmt::format("| {} | {} | {} | {} | {} |\n", markdown_cell(subject["name"].raw()),
                        markdown_cell(describe_figure(figure)), describe_amount(figure, change["before"]),
                        describe_amount(figure, change["after"]), describe_percent(change["change_percent"]));
    return text + '\n';
}

}  // namespace

std::string describe_trend(Node result) {
    const std::vector<Point> points = points_of(result["trend"]);
    std::string text;
    for (const Point& point : points) {
        if (point.steps.empty()) continue;
        text += fmt::format("{} {}\n", point.label(), point.result["date"].text());
        for (const auto& [subject, figure, change] : point.steps)
            text += fmt::format("  {:<7}{} of {}: {}\n", change["verdict"].text(), describe_figure(figure),
                                subject["name"].text(), describe_change(figure, change));
        text += '\n';
    }
    return text + summarise(result, points) + '\n';
}

std::string trend_markdown(Node result, std::size_t most_bytes) {
    const std::vector<Point> points = points_of(result["trend"]);
    std::vector<std::string> sections;
    for (const Point& point : points) {
        if (!point.steps.empty()) sections.push_back(section_of(point));
    }
    std::ranges::reverse(sections);
    return markdown_within(most_bytes, fmt::format("## Trend\n\n**{}**\n\n", summarise(result, points)),
                           sections);
}

}  // namespace redoubt::report
