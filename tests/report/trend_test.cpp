#include "sim/tools/trend/trend.hpp"

#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/file.hpp"
#include "core/io/temporary_folder.hpp"
#include "report/measure/forms.hpp"
#include "sim/tools/measure/wording.hpp"
#include "tests/report/made_profile.hpp"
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
                steps.push_back(
                    fmt::format("{} {} at {}", figure.name, describe_finding(step.verdict), step.point));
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
    EXPECT_THAT(
        text_of(result),
        testing::AllOf(HasSubstr("Drift\n  time of horde, from"),
                       HasSubstr("100 ms to 200 ms (+100.0%), worse"), HasSubstr("1 drift up and 0 down"),
                       HasSubstr("From first to latest, 1 figure rose and 0 fell.")));
    const std::string markdown = markdown_of(result);
    for (const char* title : {"### Drift\n", "### From first to latest\n"})
        EXPECT_THAT(markdown,
                    testing::ContainsRegex(title + std::string("[^#]*100 ms . 200 ms . .100.0% . worse")));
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

TEST(Trend, SaysSoIfItComparedNothing) {
    EXPECT_THAT(text_of(follow({{}})), HasSubstr("Nothing was compared"));
    EXPECT_THAT(text_of(follow({{}, {}})), HasSubstr("No step or drift"));
}

TEST(Trend, KeepsNoHostName) { EXPECT_THAT(json::to_text(follow({{}})), Not(HasSubstr("runner-1"))); }

TEST(Trend, KeepsANameWithinItsCell) {
    const TrendResult result = follow({{}, {.searches = 2000, .name = "a|b"}});
    EXPECT_THAT(markdown_of(result), HasSubstr("| `a\\|b` | `counter searches` | 1,000 | 2,000 | +100.0% |"));
    EXPECT_THAT(text_of(result), HasSubstr("1 step up and 0 down in 2 results."));
    EXPECT_THAT(text_of(follow({{}})), Not(HasSubstr("up")));
}

}  // namespace
}  // namespace redoubt::report
