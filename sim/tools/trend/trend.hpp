#pragma once

#include "sim/tools/context.hpp"
#include "sim/tools/gate/figures.hpp"

namespace redoubt::measure {

/// One result of a trend.
struct TrendPoint {
    std::string file{};
    Stamp stamp{};  ///< Its file stands in for a label that it lacks.
    std::string command{};
    std::string build{};
    bool ok = false;

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field(json::kInline, self.stamp);
        field("command", self.command);
        field("build", self.build);
        field("ok", self.ok);
    }
};

/// What became of a figure from one point to a later one.
struct TrendChange : Change {
    std::size_t from_point = 0;
    std::size_t point = 0;
    std::size_t since_point = 0;                ///< The first after `from_point` that compares with it.
    std::optional<std::size_t> undone_point{};  ///< Of a regression, the first that is as good as before it.

    static void fields(auto& self, auto&& field) {
        Change::fields(self, field);
        field("from_point", self.from_point);
        field("point", self.point);
        field("since_point", self.since_point);
        field("undone_point", self.undone_point, json::kIfAny);
    }
};

struct FigureHistory : FigureName {
    std::vector<std::optional<double>> values{};  ///< One for each point that has the work.
    std::vector<TrendChange> steps{};             ///< Lasting changes from one result to the next.
    std::vector<TrendChange> drifts{};            ///< Rises and falls that built up over several results.
    std::optional<TrendChange> overall{};         ///< From the first result to the latest, if two compare.
    std::vector<TrendChange> regressions{};       ///< Those not undone reach to the latest result.

    static void fields(auto& self, auto&& field) {
        FigureName::fields(self, field);
        field("values", self.values);
        field("steps", self.steps);
        field("drifts", self.drifts);
        field("overall", self.overall);
        field("regressions", self.regressions);
    }
};

/// One play or benchmark.
struct WorkHistory {
    std::string name{};
    std::string command{};
    std::vector<std::size_t> points{};  ///< The indices of those that have it.
    std::vector<FigureHistory> figures{};

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("command", self.command);
        field("points", self.points);
        field("figures", self.figures);
    }
};

struct Trend {
    Thresholds thresholds{};
    bool compared = true;              ///< Whether any figure has two values that could be compared.
    std::vector<TrendPoint> points{};  ///< By date.
    std::vector<WorkHistory> works{};

    static void fields(auto& self, auto&& field) {
        field("thresholds", self.thresholds);
        field("compared", self.compared);
        field("points", self.points);
        field("subjects", self.works);
    }
};

struct TrendResult {
    Trend trend{};

    /// Whether the latest result of each command was `ok`. A step or a drift alone fails nothing.
    bool passed() const;

    static void fields(auto& self, auto&& field) { field("trend", self.trend); }
};

struct TrendOptions {
    std::vector<std::string> files{};  ///< Those of one date stay in this order. A trend is passed over.
    Thresholds thresholds{};
    /// A threshold that was asked for must have something to compare.
    bool requires_comparison = false;
    bool requires_times = false;
};

/// Puts saved measurements in the order of their dates, and finds how each figure changed. It keeps only
/// the figures of each, which are a small part of it.
Result<TrendResult> follow_trend(const TrendOptions& options, ToolContext& context);

}  // namespace redoubt::measure
