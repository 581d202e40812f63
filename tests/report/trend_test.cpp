#include "sim/tools/trend/trend.hpp"

#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/file.hpp"
#include "core/io/temporary_folder.hpp"
#include "report/measure/forms.hpp"
#include "tests/report/made_profile.hpp"
#include "tests/report/shown_changes.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using measure::FigureHistory;
using measure::Thresholds;
using measure::TrendChange;
using measure::TrendResult;

TrendResult follow(const std::vector<Made>& history, Thresholds thresholds = {}) {
    const TemporaryFolder folder = *TemporaryFolder::create();
    measure::TrendOptions options{.thresholds = thresholds};
    for (const Made& made : history) {
        options.files.push_back(folder / std::to_string(options.files.size()));
        EXPECT_TRUE(write_file(options.files.back(), profile(made).text()));
    }
    ToolContext context{toy::toy_rules()};
    return *follow_trend(options, context);
}

std::string text_of(const TrendResult& result) { return to_text({}, forms_of(result)); }

std::string markdown_of(const TrendResult& result) {
    return forms_of(result).markdown({}, kMostMarkdownBytes);
}

/// Each as "firing worse at 3".
std::vector<std::string> steps_in(const std::vector<Made>& history) {
    const TrendResult result = follow(history);
    std::vector<std::string> steps;
    for (const measure::WorkHistory& work : result.trend.works) {
        for (const FigureHistory& figure : work.figures) {
            for (const TrendChange& step : figure.steps)
                steps.push_back(fmt::format("{} {} at {}", figure.name,
                                            step.verdict == measure::Finding::worse ? "worse" : "better",
                                            step.point));
        }
    }
    return steps;
}

TEST(Trend, MarksATimeThatSteppedAndStayed) {
    const Made slow{.zone = "coins", .factor = 1.5};
    EXPECT_THAT(steps_in({{}, {}, {}, slow, slow, slow, {}, {}, {}}),
                ElementsAre("coins worse at 3", "coins better at 6"));
    EXPECT_THAT(steps_in({{}, {}, {}, slow}), ElementsAre("coins worse at 3"));
    EXPECT_THAT(steps_in({{}, {}, {}, slow, {}, {}}), IsEmpty());
    EXPECT_THAT(steps_in({{}, {}, {.machine = 1.3}, {.machine = 1.3}}), IsEmpty());
    EXPECT_THAT(steps_in({{}, {}, {.factor = 3, .cpu = "6502"}, {.factor = 3, .cpu = "6502"}}), IsEmpty());
}

TEST(Trend, FollowsEachProcessorWhenTheyAlternate) {
    const Made other{.factor = 3, .cpu = "6502"};
    const Made slow{.zone = "coins", .factor = 2};
    EXPECT_THAT(steps_in({{}, other, {}, other, slow, other, slow}), ElementsAre("coins worse at 4"));
}

TEST(Trend, MarksEveryChangeOfACounterInTheOrderOfDates) {
    EXPECT_THAT(steps_in({{}, {.searches = 1001, .cpu = "6502"}, {}}),
                ElementsAre("searches worse at 1", "searches better at 2"));
    EXPECT_THAT(steps_in({{.searches = 5, .date = "2026"}, {.date = "2025"}}),
                ElementsAre("searches better at 1"));
    EXPECT_THAT(steps_in({{}, {.searches = 5, .id = "bb"}, {}}), IsEmpty());
}

/// Each drift, and then each overall rise or fall, as "time drifts 3-5 100%" or "time overall 0-9 100%".
std::vector<std::string> ranges_in(const std::vector<Made>& history, Thresholds thresholds = {}) {
    const TrendResult result = follow(history, thresholds);
    std::vector<std::string> ranges;
    for (const FigureHistory& figure : result.trend.works.at(0).figures) {
        const auto add = [&](std::string_view kind, const TrendChange& change) {
            if (!change.has_moved()) return;
            ranges.push_back(fmt::format("{} {} {}-{} {:.0f}%", figure.name, kind, change.from_point,
                                         change.point, *change.percent));
        };
        for (const TrendChange& drift : figure.drifts) add("drifts", drift);
        if (figure.overall) add("overall", *figure.overall);
    }
    return ranges;
}

std::vector<Made> slowed_by(std::initializer_list<double> factors) {
    std::vector<Made> history;
    for (const double factor : factors) history.push_back({.factor = factor});
    return history;
}

TEST(Trend, ReportsATimeThatDoublesOverTwoResults) {
    const std::vector<Made> history = slowed_by({1, 1, 1, 1, 1.5, 2, 2, 2, 2, 2});
    EXPECT_THAT(ranges_in(history), ElementsAre("time drifts 3-5 100%", "time overall 0-9 100%"));
    const TrendResult result = follow(history);
    EXPECT_THAT(text_of(result),
                testing::ContainsRegex("horde: total time went from 100 ms to 200 ms ..100.0%.\n"
                                       " +gradual regression between [^ ]*3 and [^ ]*5\n"));
    const std::string markdown = markdown_of(result);
    for (const char* title :
         {"### Worse now\n", "### Every change", "### From the first result to the latest\n"})
        EXPECT_THAT(markdown, testing::ContainsRegex(title + std::string("[^#]*100 ms to 200 ms ..100.0%")));
}

TEST(Trend, ReportsADriftHoweverSmallEachRiseIs) {
    const auto eleven = [](double factor) {
        std::vector<Made> history(11, {.zone = "coins"});
        for (int at = 0; at < 11; ++at) history[at].factor = std::pow(factor, at);
        return ranges_in(history);
    };
    EXPECT_THAT(eleven(1.15), testing::IsSupersetOf({"coins drifts 0-10 305%", "coins overall 0-10 305%"}));
    EXPECT_THAT(eleven(1.02), ElementsAre("coins drifts 0-10 22%", "coins overall 0-10 22%"));
    EXPECT_THAT(eleven(0.95), ElementsAre("coins drifts 0-10 -40%", "coins overall 0-10 -40%"));
    EXPECT_THAT(ranges_in({{}, {.searches = 1040}, {.searches = 1080}}, {.exact_percent = 5}),
                ElementsAre("searches drifts 0-2 8%", "searches overall 0-2 8%"));
}

TEST(Trend, TakesNoSpikeStepOrSlowerMachineForADrift) {
    EXPECT_THAT(ranges_in(slowed_by({1, 1.03, 0.98, 1.6, 1.02, 0.97, 1.01})), IsEmpty());
    EXPECT_THAT(ranges_in(slowed_by({1, 1, 1, 1.5, 1.5, 1.5})), ElementsAre("time overall 0-5 50%"));
    EXPECT_THAT(ranges_in({{}, {.machine = 1.1}, {.machine = 1.2}, {.machine = 1.3}}), IsEmpty());
    EXPECT_THAT(ranges_in({{}, {.factor = 1.5}, {.factor = 9, .cpu = "6502"}}),
                ElementsAre("time overall 0-1 50%"));
}

/// Each regression of one figure, as "since 2, +50%" or "since 2, +50%, undone at 4".
std::vector<std::string> regressions_in(const std::vector<Made>& history, std::string_view name) {
    const TrendResult result = follow(history);
    const std::vector<FigureHistory>& figures = result.trend.works.at(0).figures;
    std::vector<std::string> found;
    for (const TrendChange& each : std::ranges::find(figures, name, &FigureHistory::name)->regressions) {
        found.push_back(fmt::format("since {}, {:+.0f}%", each.since_point, *each.percent));
        if (each.undone_point) found.back() += fmt::format(", undone at {}", *each.undone_point);
    }
    return found;
}

TEST(Trend, FollowsARegressionUntilItIsUndone) {
    const auto of_counts = [](std::initializer_list<int> counts) {
        std::vector<Made> history;
        for (const int count : counts) history.push_back({.searches = count});
        return regressions_in(history, "searches");
    };
    EXPECT_THAT(of_counts({100, 100, 150, 150, 120}), ElementsAre("since 2, +20%"));
    EXPECT_THAT(of_counts({100, 150, 150, 200}), ElementsAre("since 1, +100%"));
    EXPECT_THAT(of_counts({100, 50, 80}), ElementsAre("since 2, +60%"));
    EXPECT_THAT(of_counts({100, 150, 120, 100, 90}), ElementsAre("since 1, +50%, undone at 3"));
    EXPECT_THAT(of_counts({100, 150, 100, 110}), ElementsAre("since 1, +50%, undone at 2", "since 3, +10%"));
    EXPECT_THAT(of_counts({100, 100, 90}), IsEmpty());
    EXPECT_THAT(regressions_in(slowed_by({1, 1, 1, 2, 2, 2, 1, 1, 1}), "time"),
                ElementsAre("since 3, +100%, undone at 6"));
    EXPECT_THAT(regressions_in(slowed_by({1, 1, 1, 2, 2, 2, 1, 2, 2}), "time"),
                ElementsAre("since 3, +100%"));
    const Made other{.factor = 3, .cpu = "6502"};
    EXPECT_THAT(regressions_in({{}, other, {.factor = 2}, other}, "time"), ElementsAre("since 2, +100%"));
}

TEST(Trend, BeginsWithWhatIsWorseNow) {
    TrendResult result = follow({{.date = "2026-03-01T10:00:00Z"},
                                 {.searches = 3000, .date = "2026-03-02T10:00:00Z"},
                                 {.date = "2026-03-03T10:00:00Z"},
                                 {.searches = 1200, .date = "2026-03-04T10:00:00Z"}});
    for (int at = 0; measure::TrendPoint & point : result.trend.points)
        point.stamp.label = fmt::format("c{}", at++);
    EXPECT_THAT(text_of(result), testing::StartsWith(R"(After 4 results, 1 regression remains.

Worse now:
  horde: count of 'searches' went from 1,000 to 1,200 (+20.0%)
    first seen in c3 (2026-03-04), not undone as of c3 (2026-03-04)

Earlier regressions:
  horde: count of 'searches' went from 1,000 to 3,000 (+200.0%)
    first seen in c1 (2026-03-02), undone in c2 (2026-03-03)
)"));
    for (FigureHistory& figure : result.trend.works.at(0).figures) figure.regressions.clear();
    EXPECT_THAT(text_of(result),
                HasSubstr("Worse now:\n  horde: count of 'searches' went from 1,000 to 1,200"))
        << "an older trend lists no regressions";
    result.trend.points.back().ok = false;
    EXPECT_THAT(text_of(result), testing::StartsWith("FAILED"));
}

TEST(Trend, ShowsTimesThatAgreeWithTheirChange) {
    std::mt19937 random(20);
    for (int trial = 0; trial < 30; ++trial) {
        std::vector<Made> history(2 + random() % 8);
        std::ranges::generate(history, [&] { return random_made(random); });
        const TrendResult result = follow(history);
        EXPECT_GE(expect_changes_agree(text_of(result)), 1);
        EXPECT_GE(expect_changes_agree(markdown_of(result)), 1);
    }
}

TEST(Trend, SaysSoIfItComparedNothing) {
    EXPECT_THAT(text_of(follow({{}})), HasSubstr("Nothing was compared"));
    EXPECT_THAT(text_of(follow({{}, {}})), HasSubstr("nothing is clearly worse now"));
}

TEST(Trend, KeepsNoHostName) { EXPECT_THAT(json::to_text(follow({{}})), Not(HasSubstr("runner-1"))); }

TEST(Trend, KeepsANameWithinItsCell) {
    const TrendResult result = follow({{}, {.searches = 2000, .name = "a|b"}});
    EXPECT_THAT(markdown_of(result),
                HasSubstr("| `a\\|b` | `count of 'searches'` | `1,000 to 2,000 (+100.0%)` |"));
}

}  // namespace
}  // namespace redoubt::report
