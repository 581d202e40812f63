#include "report/trend/trend.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/io/json_copy.hpp"
#include "core/io/text.hpp"
#include "report/gate/wording.hpp"
#include "report/result.hpp"

namespace redoubt::report {
namespace {

void add_observations(Trend& trend, std::size_t point) {
    const std::string& command = trend.points[point].command;
    for (const Reading& reading : trend.points[point].readings) {
        auto subject = std::ranges::find_if(trend.subjects, [&](const Trend::Subject& known) {
            return known.command == command && known.observations.front().reading->key == reading.key;
        });
        if (subject == trend.subjects.end()) subject = trend.subjects.insert(subject, {command});
        subject->observations.push_back({point, &reading});
    }
}

/// Those of the latest reading come first.
std::vector<const Figure*> every_figure(const Trend::Subject& subject) {
    std::vector<const Figure*> figures;
    for (std::size_t at = subject.observations.size(); at-- > 0;) {
        for (const Figure& figure : subject.observations[at].reading->figures) {
            if (std::ranges::none_of(figures, [&](const Figure* known) { return known->is_same_as(figure); }))
                figures.push_back(&figure);
        }
    }
    return figures;
}

/// A time is followed apart for each kind of machine and number of runs, as the gate would compare it. Its
/// overall change is that of the latest series to have one.
History follow_figure(const Trend& trend, const Trend::Subject& subject, const Figure& figure) {
    std::map<std::string, std::vector<Observation>> by_conditions;
    for (const Observation& seen : subject.observations) {
        if (seen.reading->find(figure) != nullptr)
            by_conditions[figure.is_time() ? trend.points[seen.point].conditions : ""].push_back(seen);
    }
    History all;
    for (const auto& [conditions, series] : by_conditions) {
        const History part = history_of(series, figure, trend.thresholds);
        std::ranges::copy(part.steps, std::back_inserter(all.steps));
        std::ranges::copy(part.drifts, std::back_inserter(all.drifts));
        if (part.overall && (!all.overall || part.overall->point > all.overall->point))
            all.overall = part.overall;
    }
    std::ranges::sort(all.steps, {}, &Movement::point);
    std::ranges::sort(all.drifts, {}, &Movement::point);
    return all;
}

bool has_series(const Trend& trend, bool (*is_wanted)(const Trend::Series&)) {
    return std::ranges::any_of(trend.subjects, [&](const Trend::Subject& subject) {
        return std::ranges::any_of(subject.figures, is_wanted);
    });
}

void write_movement(json::Writer& out, const Movement& movement) {
    out.object([&] {
        out.member("from_point", movement.from_point);
        out.member("point", movement.point);
        write_change(out, movement.change);
    });
}

void write_movements(json::Writer& out, std::span<const Movement> movements) {
    out.array([&] {
        for (const Movement& movement : movements) write_movement(out, movement);
    });
}

void write_series(json::Writer& out, const Trend::Subject& subject, const Trend::Series& series) {
    const auto& [figure, history] = series;
    write_figure_name(out, *figure);
    out.key("values").array([&] {
        for (const Observation& seen : subject.observations) {
            const Figure* const found = seen.reading->find(*series.figure);
            found != nullptr ? out.value(found->value) : out.null();
        }
    });
    write_movements(out.key("steps"), history.steps);
    write_movements(out.key("drifts"), history.drifts);
    out.key("overall");
    history.overall ? write_movement(out, *history.overall) : out.null();
}

void write_subject(json::Writer& out, const Trend::Subject& subject) {
    out.member("name", subject.observations.back().reading->name);
    out.member("command", subject.command);
    out.key("points").array([&] {
        for (const Observation& seen : subject.observations) out.value(seen.point);
    });
    out.key("figures").array([&] {
        for (const Trend::Series& series : subject.figures)
            out.object([&] { write_series(out, subject, series); });
    });
}

std::string point_json(const StoredResult& result) {
    const Node root = result.root();
    return json::object_text([&](json::Writer& out) {
        out.member("file", result.name());
        out.member("label", root["label"] ? root["label"].text() : result.name());
        for (const char* key : {"date", "command", "build", "ok"}) root[key].write(out.key(key));
        write_machine(out, root);
    });
}

}  // namespace

Result<> add_point(std::vector<TrendPoint>& points, const StoredResult& result) {
    REDOUBT_TRY(check_result(result));
    const Node root = result.root();
    // An earlier trend may lie in the folder of its results.
    if (root["trend"]) return {};
    if (!is_measurement(root))
        return Diagnostic{"not-a-measurement",
                          fmt::format("this is a result of {}, which has no figures for a trend",
                                      quote(root["command"].raw())),
                          {result.name()}};
    REDOUBT_TRY(check_figures(result));
    points.push_back({root["command"].text(), root["date"].text(),
                      fmt::format("{}, {} runs", describe_machine(root["machine"]), root["runs"].integer()),
                      static_cast<bool>(root["ok"]), point_json(result), readings_of(root)});
    return {};
}

Result<Trend> trend_of(std::vector<TrendPoint> points, Thresholds thresholds) {
    std::multimap<std::string, TrendPoint> by_date;
    for (TrendPoint& point : std::exchange(points, {})) {
        std::string date = point.date;
        by_date.emplace(std::move(date), std::move(point));
    }
    for (auto& [date, point] : by_date) points.push_back(std::move(point));
    Trend trend{thresholds, std::move(points)};
    for (std::size_t point = 0; point < trend.points.size(); ++point) add_observations(trend, point);
    if (trend.subjects.empty()) return Diagnostic{"nothing-to-compare", "these results have no figures"};
    for (Trend::Subject& subject : trend.subjects) {
        for (const Figure* figure : every_figure(subject))
            subject.figures.push_back({figure, follow_figure(trend, subject, *figure)});
    }
    return trend;
}

bool has_compared(const Trend& trend) {
    return has_series(trend, [](const Trend::Series& series) { return series.history.overall.has_value(); });
}

bool has_compared_times(const Trend& trend) {
    return has_series(trend, [](const Trend::Series& series) {
        return series.history.overall && series.figure->is_time();
    });
}

bool is_ok(const Trend& trend) {
    std::map<std::string_view, bool> latest;
    for (const TrendPoint& point : trend.points) latest[point.command] = point.is_ok;
    return std::ranges::all_of(latest, [](const auto& entry) { return entry.second; });
}

void write_trend(json::Writer& out, const Trend& trend) {
    out.object([&] {
        write_thresholds(out, trend.thresholds);
        out.member("compared", has_compared(trend));
        out.key("points").array([&] {
            for (const TrendPoint& point : trend.points) out.literal(point.json);
        });
        out.key("subjects").array([&] {
            for (const Trend::Subject& subject : trend.subjects)
                out.object([&] { write_subject(out, subject); });
        });
    });
}

}  // namespace redoubt::report
