#pragma once

#include <string>
#include <vector>

#include "report/trend/history.hpp"

// The figures of many measurements in the order of their dates, and how each of them changed.
namespace redoubt::report {

/// All that a trend keeps of one result, which is a small part of it.
struct TrendPoint {
    std::string command;
    std::string date;
    std::string conditions;  ///< Two times can be compared if this is the same.
    bool is_ok;
    std::string json;  ///< Its item of `points`.
    std::vector<Reading> readings;
};

struct Trend {
    struct Series {
        const Figure* figure;
        History history;
    };
    struct Subject {
        std::string command;
        std::vector<Observation> observations{};
        std::vector<Series> figures{};
    };

    Thresholds thresholds;
    std::vector<TrendPoint> points;
    std::vector<Subject>
        subjects{};  ///< They point into the readings, so a trend may be moved but not copied.
};

/// Adds a measurement, and passes over an earlier trend. Any other result is an error.
Result<> add_point(std::vector<TrendPoint>& points, const StoredResult& result);

/// Points of one date stay in the order that they are given in. It is an error if they have no figures.
Result<Trend> trend_of(std::vector<TrendPoint> points, Thresholds thresholds);

/// Whether any figure, or any time, has two values that could be compared.
bool has_compared(const Trend& trend);
bool has_compared_times(const Trend& trend);

/// Whether the latest result of each command was `ok`. A step or a drift alone fails nothing.
bool is_ok(const Trend& trend);

/// Writes the object that a result has as `trend`.
void write_trend(json::Writer& out, const Trend& trend);

}  // namespace redoubt::report
