#include "report/trend/trend.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "report/result.hpp"

namespace redoubt::report {
namespace {

/// A time has stepped if this many results after a place differ from as many before it.
constexpr std::size_t kReach = 3;

struct Step {
    std::size_t at;  ///< The first reading with the new value.
    Change change;
};

void add_readings(Trend& trend, std::size_t point) {
    const Node result = trend.results[point]->root();
    const std::string command = result["command"].text();
    for (Reading& reading : readings_of(result)) {
        auto subject = std::ranges::find_if(trend.subjects, [&](const Trend::Subject& known) {
            return known.command == command && known.readings.front().key == reading.key;
        });
        if (subject == trend.subjects.end()) subject = trend.subjects.insert(subject, {command});
        subject->points.push_back(point);
        subject->readings.push_back(std::move(reading));
    }
}

/// Hosted runners have a new name for each job, so here the processor alone says whether times compare.
bool is_same_processor(const Trend& trend, const Trend::Subject& subject, std::size_t a, std::size_t b) {
    const auto processor = [&](std::size_t at) {
        return trend.results[subject.points[at]]->root()["machine"]["cpu"].raw();
    };
    return processor(a) == processor(b);
}

/// Pairs of readings ever further to both sides of the gap before `at`, from those on its processor. There
/// are none if it is the first on that.
std::vector<Round> rounds_across(const Trend& trend, const Trend::Subject& subject, std::size_t at) {
    std::vector<const Reading*> before;
    std::vector<const Reading*> after;
    for (std::size_t other = 0; other < subject.readings.size(); ++other) {
        if (is_same_processor(trend, subject, other, at))
            (other < at ? before : after).push_back(&subject.readings[other]);
    }
    std::ranges::reverse(before);
    std::vector<Round> rounds;
    for (std::size_t i = 0; i < kReach && !before.empty(); ++i)
        rounds.push_back({before[std::min(i, before.size() - 1)], after[std::min(i, after.size() - 1)]});
    return rounds;
}

std::vector<Change> moves_in(std::span<const Round> rounds, Thresholds thresholds, bool of_times) {
    std::vector<Change> changes = changes_in(rounds, Pairing::baseline, thresholds);
    std::erase_if(changes, [&](const Change& change) {
        return change.figure().is_time() != of_times ||
               (change.finding != Finding::worse && change.finding != Finding::better);
    });
    return changes;
}

std::vector<Step> steps_of(const Trend& trend, const Trend::Subject& subject, Thresholds thresholds) {
    std::vector<Step> steps;
    for (std::size_t at = 1; at < subject.readings.size(); ++at) {
        const Round adjacent{&subject.readings[at - 1], &subject.readings[at]};
        for (const Change& change : moves_in({&adjacent, 1}, thresholds, false))
            steps.push_back({at, change});

        const std::vector<Round> rounds = rounds_across(trend, subject, at);
        if (rounds.empty()) continue;
        const std::vector<Change> lasting = moves_in(rounds, thresholds, true);
        for (const Change& change : moves_in(std::span(rounds).first(1), thresholds, true)) {
            const auto agrees = [&](const Change& other) {
                return other.finding == change.finding && other.figure().is_same_as(change.figure());
            };
            if (std::ranges::any_of(lasting, agrees)) steps.push_back({at, change});
        }
    }
    return steps;
}

/// Those of the latest reading come first.
std::vector<const Figure*> every_figure(const Trend::Subject& subject) {
    std::vector<const Figure*> figures;
    for (std::size_t at = subject.readings.size(); at-- > 0;) {
        for (const Figure& figure : subject.readings[at].figures) {
            if (std::ranges::none_of(figures, [&](const Figure* known) { return known->is_same_as(figure); }))
                figures.push_back(&figure);
        }
    }
    return figures;
}

void write_series(json::Writer& out, const Trend::Subject& subject, const Figure& figure,
                  std::span<const Step> steps) {
    write_figure_name(out, figure);
    out.key("values").array([&] {
        for (const Reading& reading : subject.readings) {
            const Figure* const found = reading.find(figure);
            found != nullptr ? out.value(found->value) : out.null();
        }
    });
    out.key("steps").array([&] {
        for (const Step& step : steps) {
            if (!step.change.figure().is_same_as(figure)) continue;
            out.object([&] {
                out.member("point", subject.points[step.at]);
                write_change(out, step.change);
            });
        }
    });
}

void write_subject(json::Writer& out, const Trend& trend, const Trend::Subject& subject,
                   Thresholds thresholds) {
    out.member("name", subject.readings.back().name);
    out.member("command", subject.command);
    out.key("points").array([&] {
        for (const std::size_t point : subject.points) out.value(point);
    });
    const std::vector<Step> steps = steps_of(trend, subject, thresholds);
    out.key("figures").array([&] {
        for (const Figure* figure : every_figure(subject))
            out.object([&] { write_series(out, subject, *figure, steps); });
    });
}

void write_point(json::Writer& out, const Parsed& result) {
    const Node root = result.root();
    out.member("file", result.name());
    out.member("label", root["label"] ? root["label"].text() : result.name());
    for (const char* key : {"date", "command", "build", "machine", "ok"}) root[key].write(out.key(key));
}

}  // namespace

Result<Trend> trend_of(std::span<const Parsed> results) {
    Trend trend;
    for (const Parsed& result : results) {
        REDOUBT_TRY(check_result(result));
        // An earlier trend may lie in the folder of its results.
        if (result.root()["trend"]) continue;
        if (!is_measurement(result.root()))
            return Diagnostic{"not-a-measurement",
                              fmt::format("this is a result of {}, which has no figures for a trend",
                                          quote(result.root()["command"].raw())),
                              {result.name()}};
        REDOUBT_TRY(check_figures(result));
        trend.results.push_back(&result);
    }
    // The results lie in one array, so those of one second stay in the order that they were given in.
    std::ranges::sort(trend.results, {},
                      [](const Parsed* result) { return std::pair(result->root()["date"].raw(), result); });
    for (std::size_t point = 0; point < trend.results.size(); ++point) add_readings(trend, point);
    if (trend.subjects.empty()) return Diagnostic{"nothing-to-compare", "these results have no figures"};
    return trend;
}

bool is_ok(const Trend& trend) {
    std::map<std::string_view, bool> latest;
    for (const Parsed* result : trend.results)
        latest[result->root()["command"].raw()] = static_cast<bool>(result->root()["ok"]);
    return std::ranges::all_of(latest, [](const auto& entry) { return entry.second; });
}

void write_trend(json::Writer& out, const Trend& trend, Thresholds thresholds) {
    out.object([&] {
        write_thresholds(out, thresholds);
        out.key("points").array([&] {
            for (const Parsed* result : trend.results) out.object([&] { write_point(out, *result); });
        });
        out.key("subjects").array([&] {
            for (const Trend::Subject& subject : trend.subjects)
                out.object([&] { write_subject(out, trend, subject, thresholds); });
        });
    });
}

}  // namespace redoubt::report
