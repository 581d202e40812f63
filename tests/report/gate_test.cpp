#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/json_copy.hpp"
#include "report/gate/comparison.hpp"
#include "report/gate/writers.hpp"
#include "tests/report/made_profile.hpp"

namespace redoubt::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A result that holds only the gate, with a round for each of `afters`.
StoredResult judge(const Made& before, const std::vector<Made>& afters, Thresholds thresholds = {},
                   Pairing pairing = Pairing::baseline) {
    Comparison comparison("base.json", pairing, thresholds);
    for (const Made& after : afters)
        EXPECT_TRUE(comparison.add_round(profile(before).root(), profile(after).root()));
    return StoredResult::ours(json::object_text([&](json::Writer& out) {
        out.member("command", "profile");
        out.member("ok", comparison.has_passed());
        comparison.write(out.key("gate"));
    }));
}

std::vector<std::string> figures_that_are(std::string_view verdict, const StoredResult& result) {
    std::vector<std::string> names;
    result.root()["gate"]["subjects"].for_each_item([&](Node subject) {
        subject["figures"].for_each_item([&](Node figure) {
            if (figure["verdict"].raw() == verdict) names.push_back(figure["name"].text());
        });
    });
    return names;
}

std::string verdict_on(const Made& before, const std::vector<Made>& afters, Thresholds thresholds = {},
                       Pairing pairing = Pairing::baseline) {
    return judge(before, afters, thresholds, pairing).root()["gate"]["verdict"].text();
}

TEST(Gate, BlamesASlowdownOnItsZoneAlsoWhileTheMachineDrifts) {
    for (const std::string_view zone : {"walking", "firing", "bullets", "coins"}) {
        for (const double machine : {0.9, 1.0, 1.1}) {
            const StoredResult result = judge({}, {{.zone = zone, .factor = 1.2, .machine = machine}});
            EXPECT_THAT(figures_that_are("worse", result), ElementsAre(zone)) << machine;
            EXPECT_THAT(
                result.root()["gate"]["summary"].text(),
                testing::AllOf(HasSubstr(fmt::format("Regression: zone {} of horde", zone)),
                               HasSubstr(machine == 1 ? "(+20.0%)" : "(+20.0%, allowing for the machine")));
        }
    }
}

TEST(Gate, TellsASlowerBuildFromASlowerMachine) {
    for (const double machine : {0.6, 0.75, 1.33, 1.7})
        EXPECT_NE(verdict_on({}, {{.machine = machine}}), "worse") << machine;
    EXPECT_THAT(figures_that_are("worse", judge({}, {{.factor = 1.33}})), ElementsAre("time"));
    EXPECT_EQ(verdict_on({}, {{.machine = 10}}), "worse")
        << "a build without optimisation slows the yardstick too";
}

TEST(Gate, DoesNotBlameAZoneForStayingAsItWas) {
    EXPECT_THAT(figures_that_are("better", judge({.zone = "coins", .factor = 2}, {{}})),
                ElementsAre("coins"));
    for (const double factor : {0.5, 0.88}) {
        const Made before{.zone = "coins", .factor = factor};
        EXPECT_NE(verdict_on(before, {{.factor = factor}}), "worse");
        const StoredResult result = judge(before, std::vector(7, Made{.factor = factor}), {}, Pairing::turns);
        EXPECT_THAT(figures_that_are("same", result), testing::Contains("coins")) << factor;
    }
}

TEST(Gate, SaysWhenItCannotTell) {
    EXPECT_EQ(verdict_on({}, {{.zone = "firing", .factor = 1.15, .spread = 0.5}}), "too_noisy");
    EXPECT_EQ(verdict_on({}, {{.zone = "firing", .factor = 2, .spread = 0.5}}), "worse");
    EXPECT_EQ(verdict_on({}, {{.zone = "coins", .factor = 2, .waiting = 2}}), "too_noisy");
    const StoredResult tiny = judge({}, {{.zone = "hero", .factor = 5}});
    EXPECT_EQ(tiny.root()["gate"]["verdict"].text(), "same");
    EXPECT_THAT(figures_that_are("too_small", tiny), ElementsAre("hero"));
    EXPECT_THAT(figures_that_are("worse", judge({}, {{.zone = "hero", .factor = 2000}})),
                ElementsAre("hero"));
}

std::vector<Made> firing_at(std::initializer_list<double> factors) {
    std::vector<Made> rounds;
    for (const double factor : factors) rounds.push_back({.zone = "firing", .factor = factor});
    return rounds;
}

TEST(Gate, DoubtsABaselineAsMuchAsTheRoundsDiffer) {
    EXPECT_EQ(verdict_on({}, firing_at({1.5, 1.5, 1.02})), "same");
    EXPECT_EQ(verdict_on({}, firing_at({1.3, 1.9, 1.5})), "too_noisy");
    EXPECT_EQ(verdict_on({}, firing_at({1.3, 1.35, 1.32})), "worse");
}

TEST(Gate, GivesNoRangeForASingleTurn) {
    const auto summary = [](const std::vector<Made>& rounds) {
        return judge({}, rounds, {}, Pairing::turns).root()["gate"]["summary"].text();
    };
    EXPECT_EQ(summary({{.zone = "firing", .factor = 1.11, .spread = 0.5}}),
              "Too noisy to tell: zone firing of horde went from 30.0 ms to 33.3 ms (+11.0%).");
    EXPECT_THAT(summary(firing_at({1.08, 1.6})), HasSubstr("by anything from +8.0% to +60.0%"));
}

TEST(Gate, LetsTurnsOutvoteNoise) {
    const auto verdict = [](std::initializer_list<double> factors) {
        return verdict_on({}, firing_at(factors), {}, Pairing::turns);
    };
    EXPECT_EQ(verdict({1.6, 0.7, 1.01}), "same");
    EXPECT_EQ(verdict({1.2, 1.08, 1.6, 1.2, 1.3, 1.15}), "too_noisy");
    EXPECT_EQ(verdict({1.2, 1.08, 1.6, 1.2, 1.3, 1.15, 1.2}), "worse");
    EXPECT_EQ(verdict({1.2, 0.7, 1.6, 1.2, 1.3, 1.15, 1.2}), "too_noisy");
    EXPECT_EQ(verdict({1.2, 0.7, 1.6, 1.2, 1.3, 1.15, 1.2, 1.2, 1.1, 1.4}), "worse");
    EXPECT_EQ(verdict({1.07, 1.08, 1.07, 1.06, 1.09, 1.08, 1.07}), "same");
}

TEST(Gate, MeasuresUntilTheTimesAreClear) {
    const auto rounds_for = [](Pairing pairing, double even, double odd) {
        Comparison comparison("old", pairing, {});
        do {
            const Made after{.zone = "firing", .factor = comparison.rounds() % 2 == 0 ? even : odd};
            EXPECT_TRUE(comparison.add_round(profile({}).root(), profile(after).root()));
        } while (comparison.wants_another_round());
        return comparison.rounds();
    };
    EXPECT_EQ(rounds_for(Pairing::baseline, 1, 1), 1);
    EXPECT_EQ(rounds_for(Pairing::baseline, 2, 1), 2);
    EXPECT_EQ(rounds_for(Pairing::baseline, 2, 2), 5);
    EXPECT_EQ(rounds_for(Pairing::turns, 1, 1), 3);
    EXPECT_EQ(rounds_for(Pairing::turns, 2, 2), 5);
    EXPECT_EQ(rounds_for(Pairing::turns, 1.3, 0.9), 20);
}

TEST(Gate, FailsOnAnyRiseOfACounterUnlessAllowed) {
    EXPECT_EQ(verdict_on({}, {{.searches = 1001}}), "worse");
    EXPECT_EQ(verdict_on({}, {{.searches = 999}}), "better");
    EXPECT_EQ(verdict_on({.searches = 0}, {{.searches = 1}}, {.exact_percent = 500}), "worse");
    EXPECT_EQ(verdict_on({}, {{.searches = 1100}}, {.exact_percent = 10}), "same");
    EXPECT_EQ(verdict_on({}, {{.searches = 1101}}, {.exact_percent = 10}), "worse");
    EXPECT_EQ(verdict_on({}, {{.zone = "firing", .factor = 1.2}}, {.time_percent = 30}), "same");
    EXPECT_THAT(judge({.searches = 3'000'000}, {{.searches = 3'000'001}}).root()["gate"]["summary"].text(),
                HasSubstr("from 3,000,000 to 3,000,001 (+0.00003%)"));
}

TEST(Gate, ComparesTimesWhateverTheHostIsCalled) {
    const StoredResult result = judge({.host = "runner-2"}, {{.factor = 9}});
    EXPECT_EQ(result.root()["gate"]["verdict"].text(), "worse");
    EXPECT_THAT(std::string(result.text()), testing::Not(HasSubstr("runner-")));
}

TEST(Gate, ComparesNoTimesAcrossMachinesAndSaysSo) {
    const StoredResult result = judge({.cpu = "6502"}, {{.factor = 9}});
    EXPECT_TRUE(result.root()["ok"]);
    EXPECT_EQ(result.root()["gate"]["verdict"].text(), "incomplete");
    EXPECT_THAT(
        describe_gate(result.root()),
        testing::EndsWith(
            "The comparison is incomplete. No regression in 1 figure. No times were compared, because "
            "the baseline is from another machine (6502, 1 core) than this one (Z80, 1 core).\n"));
    EXPECT_THAT(measurement_markdown(result.root(), "", 1 << 20),
                HasSubstr("passed, but not everything was compared"));
    const TestCase times = measurement_tests(result.root()).cases.at(0);
    EXPECT_EQ(times.name, "horde: times");
    EXPECT_EQ(times.verdict, TestCase::Verdict::skipped);
    EXPECT_THAT(times.message, HasSubstr("another machine"));
    EXPECT_EQ(verdict_on({.cpu = "6502"}, {{.searches = 1001}}), "worse");
}

TEST(Gate, RefusesToLeaveOutTimesThatWereAskedFor) {
    for (const auto& [before, required] :
         {std::pair{Made{.cpu = "6502"}, Required{.times = true}}, {Made{.runs = 3}, Required{}}}) {
        Comparison comparison("base.json", Pairing::baseline, {}, required);
        const Result<> added = comparison.add_round(profile(before).root(), profile({}).root());
        ASSERT_FALSE(added);
        EXPECT_EQ(added.error().code, "times-not-compared");
        EXPECT_TRUE(comparison.has_compared());
    }
}

TEST(Gate, KnowsAPlayByItsWorkAndNotItsName) {
    EXPECT_EQ(verdict_on({.name = "moved.replay"}, {{}}), "same");
    Comparison comparison("base.json", Pairing::baseline, {});
    const Result<> added = comparison.add_round(profile({.id = "bb"}).root(), profile({}).root());
    ASSERT_FALSE(added);
    EXPECT_EQ(added.error().code, "nothing-to-compare");
}

TEST(Gate, WritesItsVerdictForEachReader) {
    const StoredResult result = judge({}, {{.zone = "firing", .factor = 1.5, .name = "a|b`"}});
    const std::string markdown = measurement_markdown(result.root(), "", 1 << 20);
    EXPECT_THAT(markdown, HasSubstr("## `redoubt profile` FAILED"));
    EXPECT_THAT(markdown, HasSubstr("| `zone firing` | 30.0 ms | 45.0 ms | +50.0% |"));
    const std::string brief = measurement_markdown(result.root(), "", 400);
    EXPECT_LE(brief.size(), 400U);
    EXPECT_THAT(brief, testing::AllOf(HasSubstr("Regression: zone firing"), HasSubstr("no room")));

    const TestSuite suite = measurement_tests(result.root());
    ASSERT_EQ(suite.cases.size(), 2U);
    EXPECT_EQ(suite.cases[0].verdict, TestCase::Verdict::failure);
    EXPECT_EQ(suite.cases[0].message, "worse: zone firing went from 30.0 ms to 45.0 ms (+50.0%)");
    EXPECT_EQ(suite.cases[1].verdict, TestCase::Verdict::passed);
    const StoredResult noisy = judge({}, {{.zone = "firing", .factor = 1.15, .spread = 0.5}});
    EXPECT_EQ(measurement_tests(noisy.root()).cases[0].verdict, TestCase::Verdict::skipped);
}

TEST(Gate, ReportsAPlaysOwnProblems) {
    const StoredResult result = StoredResult::ours(
        R"({"command":"memory","plays":[{"name":"a","problems":["leaked 96 B"]},{"name":"b"}]})");
    EXPECT_THAT(measurement_markdown(result.root(), "", 1 << 20),
                HasSubstr("### `a` failed\n\n```text\nleaked 96 B\n"));
    const TestSuite suite = measurement_tests(result.root());
    ASSERT_EQ(suite.cases.size(), 2U);
    EXPECT_EQ(suite.cases[0].message, "leaked 96 B");
    EXPECT_EQ(suite.cases[1].verdict, TestCase::Verdict::passed);
}

}  // namespace
}  // namespace redoubt::report
