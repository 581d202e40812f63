#include "report/trend/trend.hpp"

#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/json_copy.hpp"
#include "report/trend/writers.hpp"
#include "tests/report/made_profile.hpp"

namespace redoubt::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

StoredResult follow(const std::vector<Made>& history, Thresholds thresholds = {}) {
    std::vector<TrendPoint> points;
    for (const Made& made : history) EXPECT_TRUE(add_point(points, profile(made)));
    return StoredResult::ours(json::object_text([&](json::Writer& out) {
        out.member("ok", true);
        write_trend(out.key("trend"), *trend_of(std::move(points), thresholds));
    }));
}

/// Each as "firing worse at 3".
std::vector<std::string> steps_in(const std::vector<Made>& history) {
    const StoredResult result = follow(history);
    std::vector<std::string> steps;
    result.root()["trend"]["subjects"].for_each_item([&](Node subject) {
        subject["figures"].for_each_item([&](Node figure) {
            figure["steps"].for_each_item([&](Node step) {
                steps.push_back(fmt::format("{} {} at {}", figure["name"].text(), step["verdict"].text(),
                                            step["point"].text()));
            });
        });
    });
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
    const StoredResult result = follow(history, thresholds);
    std::vector<std::string> ranges;
    result.root()["trend"]["subjects"].for_each_item([&](Node subject) {
        subject["figures"].for_each_item([&](Node figure) {
            const auto add = [&](std::string_view kind, Node change) {
                if (change["verdict"].raw() != "worse" && change["verdict"].raw() != "better") return;
                ranges.push_back(fmt::format("{} {} {}-{} {:.0f}%", figure["name"].text(), kind,
                                             change["from_point"].text(), change["point"].text(),
                                             change["change_percent"].number()));
            };
            figure["drifts"].for_each_item([&](Node drift) { add("drifts", drift); });
            add("overall", figure["overall"]);
        });
    });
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
    const StoredResult result = follow(history);
    EXPECT_THAT(
        describe_trend(result.root()),
        testing::AllOf(HasSubstr("Drift\n  time of horde, from"),
                       HasSubstr("100 ms to 200 ms (+100.0%), worse"), HasSubstr("1 drift up and 0 down"),
                       HasSubstr("From first to latest, 1 figure rose and 0 fell.")));
    const std::string markdown = trend_markdown(result.root(), 1 << 20);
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
    EXPECT_THAT(describe_trend(follow({{}}).root()), HasSubstr("Nothing was compared"));
    EXPECT_THAT(describe_trend(follow({{}, {}}).root()), HasSubstr("No step or drift"));
}

TEST(Trend, KeepsNoHostName) { EXPECT_THAT(std::string(follow({{}}).text()), Not(HasSubstr("runner-1"))); }

TEST(Trend, KeepsANameWithinItsCell) {
    const StoredResult result = follow({{}, {.searches = 2000, .name = "a|b"}});
    EXPECT_THAT(trend_markdown(result.root(), 1 << 20),
                HasSubstr("| `a\\|b` | `counter searches` | 1,000 | 2,000 | +100.0% |"));
    EXPECT_THAT(describe_trend(result.root()), HasSubstr("1 step up and 0 down in 2 results."));
    EXPECT_THAT(describe_trend(follow({{}}).root()), Not(HasSubstr("up")));
}

}  // namespace
}  // namespace redoubt::report
