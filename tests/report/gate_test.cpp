#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/text.hpp"
#include "report/measure/forms.hpp"
#include "sim/tools/gate/comparison.hpp"
#include "sim/tools/measure/wording.hpp"
#include "tests/report/made_profile.hpp"
#include "tests/report/shown_changes.hpp"

namespace redoubt::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using measure::Comparison;
using measure::Finding;
using measure::GateResult;
using measure::GateRules;
using measure::Pairing;
using measure::Thresholds;

measure::Figures figures(const Made& made) { return *measure::read_figures(profile(made)); }

/// With a round for each of `afters`.
GateResult judge(const Made& before, const std::vector<Made>& afters, Thresholds thresholds = {},
                 Pairing pairing = Pairing::baseline) {
    Comparison comparison("base.json", pairing, {thresholds});
    for (const Made& after : afters) EXPECT_TRUE(comparison.add_round(figures(before), figures(after)));
    return comparison.result();
}

std::vector<std::string> figures_that_are(Finding verdict, const GateResult& gate) {
    std::vector<std::string> names;
    for (const measure::FigureChange& figure : gate.works.at(0).figures) {
        if (figure.verdict == verdict) names.push_back(figure.name);
    }
    return names;
}

Finding verdict_on(const Made& before, const std::vector<Made>& afters, Thresholds thresholds = {},
                   Pairing pairing = Pairing::baseline) {
    return judge(before, afters, thresholds, pairing).verdict;
}

/// The reports of a profile that holds only a gate.
struct Reports {
    explicit Reports(const GateResult& gate)
        : result{{.gate = gate}}, header{.command = "profile", .ok = gate.passed()} {}

    std::string text() const { return to_text(header, forms_of(result)); }
    std::string markdown(std::size_t most_bytes = kMostMarkdownBytes) const {
        return forms_of(result).markdown(header, most_bytes);
    }
    std::vector<TestCase> tests() const { return forms_of(result).tests(header).cases; }

    measure::ProfileResult result;
    ResultHeader header;
};

TEST(Gate, BlamesASlowdownOnItsZoneAlsoWhileTheMachineDrifts) {
    for (const std::string_view zone : {"walking", "firing", "bullets", "coins"}) {
        for (const double machine : {0.9, 1.0, 1.1}) {
            const GateResult result = judge({}, {{.zone = zone, .factor = 1.2, .machine = machine}});
            EXPECT_THAT(figures_that_are(Finding::worse, result), ElementsAre(zone)) << machine;
            EXPECT_THAT(result.summary, HasSubstr(fmt::format("Regression in horde: time in '{}'", zone)));
            EXPECT_THAT(result.summary, HasSubstr("(+20.0%"));
            EXPECT_EQ(result.summary.find("corrected") != std::string::npos, machine != 1) << result.summary;
        }
    }
}

TEST(Gate, TellsASlowerBuildFromASlowerMachine) {
    for (const double machine : {0.6, 0.75, 1.33, 1.7})
        EXPECT_NE(verdict_on({}, {{.machine = machine}}), Finding::worse) << machine;
    EXPECT_THAT(figures_that_are(Finding::worse, judge({}, {{.factor = 1.33}})), ElementsAre("time"));
    EXPECT_EQ(verdict_on({}, {{.machine = 10}}), Finding::worse)
        << "a build without optimisation slows the fixed workload too";
}

TEST(Gate, DoesNotBlameAZoneForStayingAsItWas) {
    EXPECT_THAT(figures_that_are(Finding::better, judge({.zone = "coins", .factor = 2}, {{}})),
                ElementsAre("coins"));
    for (const double factor : {0.5, 0.88}) {
        const Made before{.zone = "coins", .factor = factor};
        EXPECT_NE(verdict_on(before, {{.factor = factor}}), Finding::worse);
        const GateResult result = judge(before, std::vector(7, Made{.factor = factor}), {}, Pairing::turns);
        EXPECT_THAT(figures_that_are(Finding::same, result), testing::Contains("coins")) << factor;
    }
}

TEST(Gate, SaysWhenItCannotTell) {
    EXPECT_EQ(verdict_on({}, {{.zone = "firing", .factor = 1.15, .spread = 0.5}}), Finding::too_noisy);
    EXPECT_EQ(verdict_on({}, {{.zone = "firing", .factor = 2, .spread = 0.5}}), Finding::worse);
    EXPECT_EQ(verdict_on({}, {{.zone = "coins", .factor = 2, .waiting = 2}}), Finding::too_noisy);
    const GateResult tiny = judge({}, {{.zone = "hero", .factor = 5}});
    EXPECT_EQ(tiny.verdict, Finding::same);
    EXPECT_THAT(figures_that_are(Finding::too_small, tiny), ElementsAre("hero"));
    EXPECT_THAT(figures_that_are(Finding::worse, judge({}, {{.zone = "hero", .factor = 2000}})),
                ElementsAre("hero"));
}

std::vector<Made> firing_at(std::initializer_list<double> factors) {
    std::vector<Made> rounds;
    for (const double factor : factors) rounds.push_back({.zone = "firing", .factor = factor});
    return rounds;
}

TEST(Gate, DoubtsABaselineAsMuchAsTheRoundsDiffer) {
    EXPECT_EQ(verdict_on({}, firing_at({1.5, 1.5, 1.02})), Finding::same);
    EXPECT_EQ(verdict_on({}, firing_at({1.3, 1.9, 1.5})), Finding::too_noisy);
    EXPECT_EQ(verdict_on({}, firing_at({1.3, 1.35, 1.32})), Finding::worse);
}

TEST(Gate, GivesNoRangeForASingleTurn) {
    const auto summary = [](const std::vector<Made>& rounds) {
        return judge({}, rounds, {}, Pairing::turns).summary;
    };
    EXPECT_EQ(summary({{.zone = "firing", .factor = 1.11, .spread = 0.5}}),
              "Too noisy to tell in horde: time in 'firing' went from 30.0 ms to 33.3 ms (+11.0%).");
    EXPECT_THAT(summary(firing_at({1.08, 1.6})), HasSubstr("noise range +8.0% to +60.0%"));
}

TEST(Gate, LetsTurnsOutvoteNoise) {
    const auto verdict = [](std::initializer_list<double> factors) {
        return verdict_on({}, firing_at(factors), {}, Pairing::turns);
    };
    EXPECT_EQ(verdict({1.6, 0.7, 1.01}), Finding::same);
    EXPECT_EQ(verdict({1.2, 1.08, 1.6, 1.2, 1.3, 1.15}), Finding::too_noisy);
    EXPECT_EQ(verdict({1.2, 1.08, 1.6, 1.2, 1.3, 1.15, 1.2}), Finding::worse);
    EXPECT_EQ(verdict({1.2, 0.7, 1.6, 1.2, 1.3, 1.15, 1.2}), Finding::too_noisy);
    EXPECT_EQ(verdict({1.2, 0.7, 1.6, 1.2, 1.3, 1.15, 1.2, 1.2, 1.1, 1.4}), Finding::worse);
    EXPECT_EQ(verdict({1.07, 1.08, 1.07, 1.06, 1.09, 1.08, 1.07}), Finding::same);
}

TEST(Gate, MeasuresUntilTheTimesAreClear) {
    const auto rounds_for = [](Pairing pairing, double even, double odd) {
        Comparison comparison("old", pairing, {});
        do {
            const Made after{.zone = "firing", .factor = comparison.result().rounds % 2 == 0 ? even : odd};
            EXPECT_TRUE(comparison.add_round(figures({}), figures(after)));
        } while (comparison.wants_another_round());
        return comparison.result().rounds;
    };
    EXPECT_EQ(rounds_for(Pairing::baseline, 1, 1), 1);
    EXPECT_EQ(rounds_for(Pairing::baseline, 2, 1), 2);
    EXPECT_EQ(rounds_for(Pairing::baseline, 2, 2), 5);
    EXPECT_EQ(rounds_for(Pairing::turns, 1, 1), 3);
    EXPECT_EQ(rounds_for(Pairing::turns, 2, 2), 5);
    EXPECT_EQ(rounds_for(Pairing::turns, 1.3, 0.9), 20);
}

TEST(Gate, FailsOnAnyRiseOfACounterUnlessAllowed) {
    EXPECT_EQ(verdict_on({}, {{.searches = 1001}}), Finding::worse);
    EXPECT_EQ(verdict_on({}, {{.searches = 999}}), Finding::better);
    EXPECT_EQ(verdict_on({.searches = 0}, {{.searches = 1}}, {.exact_percent = 500}), Finding::worse);
    EXPECT_EQ(verdict_on({}, {{.searches = 1100}}, {.exact_percent = 10}), Finding::same);
    EXPECT_EQ(verdict_on({}, {{.searches = 1101}}, {.exact_percent = 10}), Finding::worse);
    EXPECT_EQ(verdict_on({}, {{.zone = "firing", .factor = 1.2}}, {.time_percent = 30}), Finding::same);
    EXPECT_THAT(judge({.searches = 3'000'000}, {{.searches = 3'000'001}}).summary,
                HasSubstr("from 3,000,000 to 3,000,001 (+0.00003%)"));
}

TEST(Gate, ComparesTimesWhateverTheHostIsCalled) {
    const GateResult result = judge({.host = "runner-2"}, {{.factor = 9}});
    EXPECT_EQ(result.verdict, Finding::worse);
    EXPECT_THAT(json::to_text(result), testing::Not(HasSubstr("runner-")));
}

TEST(Gate, ComparesNoTimesAcrossMachinesAndSaysSo) {
    const GateResult result = judge({.cpu = "6502"}, {{.factor = 9}});
    EXPECT_TRUE(result.passed());
    EXPECT_EQ(result.verdict, Finding::incomplete);
    EXPECT_THAT(
        Reports(result).text(),
        testing::EndsWith(
            "The comparison is incomplete. No regression in 1 measurement. No times were compared, because "
            "the baseline is from another machine (6502, 1 core) than this one (Z80, 1 core).\n"));
    EXPECT_THAT(Reports(result).markdown(), HasSubstr("passed, but not everything was compared"));
    const TestCase times = Reports(result).tests().at(0);
    EXPECT_EQ(times.name, "horde: times");
    EXPECT_EQ(times.verdict, TestCase::Verdict::skipped);
    EXPECT_THAT(times.message, HasSubstr("another machine"));
    EXPECT_EQ(verdict_on({.cpu = "6502"}, {{.searches = 1001}}), Finding::worse);
}

TEST(Gate, RefusesToLeaveOutTimesThatWereAskedFor) {
    for (const auto& [before, rules] : {std::pair{Made{.cpu = "6502"}, GateRules{.requires_times = true}},
                                        {Made{.runs = 3}, GateRules{}}}) {
        Comparison comparison("base.json", Pairing::baseline, rules);
        const Result<> added = comparison.add_round(figures(before), figures({}));
        ASSERT_FALSE(added);
        EXPECT_EQ(added.error().code, "times-not-compared");
        EXPECT_TRUE(comparison.has_compared());
    }
}

TEST(Gate, KnowsAPlayByItsWorkAndNotItsName) {
    EXPECT_EQ(verdict_on({.name = "moved.replay"}, {{}}), Finding::same);
    Comparison comparison("base.json", Pairing::baseline, {});
    const Result<> added = comparison.add_round(figures({.id = "bb"}), figures({}));
    ASSERT_FALSE(added);
    EXPECT_EQ(added.error().code, "nothing-to-compare");
}

TEST(Gate, WritesItsVerdictForEachReader) {
    const GateResult result = judge({}, {{.zone = "firing", .factor = 1.5, .name = "a|b`"}});
    const std::string markdown = Reports(result).markdown();
    EXPECT_THAT(markdown, HasSubstr("## `redoubt profile` FAILED"));
    EXPECT_THAT(markdown, HasSubstr("| `time in 'firing'` | 30.0 ms | 45.0 ms | +50.0% |"));
    const std::string brief = Reports(result).markdown(400);
    EXPECT_LE(brief.size(), 400U);
    EXPECT_THAT(brief, testing::AllOf(HasSubstr("time in 'firing' went from"), HasSubstr("no room")));

    const std::vector<TestCase> tests = Reports(result).tests();
    ASSERT_EQ(tests.size(), 2U);
    EXPECT_EQ(tests[0].verdict, TestCase::Verdict::failure);
    EXPECT_EQ(tests[0].message, "regression: time in 'firing' went from 30.0 ms to 45.0 ms (+50.0%)");
    EXPECT_EQ(tests[1].verdict, TestCase::Verdict::passed);
    const GateResult noisy = judge({}, {{.zone = "firing", .factor = 1.15, .spread = 0.5}});
    EXPECT_EQ(Reports(noisy).tests()[0].verdict, TestCase::Verdict::skipped);
}

TEST(Gate, ShowsTimesThatAgreeWithTheirChange) {
    std::mt19937 random(20);
    for (int trial = 0; trial < 60; ++trial) {
        std::vector<Made> rounds(1 + random() % 8);
        std::ranges::generate(rounds, [&] { return random_made(random); });
        const Pairing pairing = trial % 2 == 0 ? Pairing::baseline : Pairing::turns;
        const Reports reports(judge(random_made(random), rounds, {}, pairing));
        EXPECT_GE(expect_changes_agree(reports.markdown()), std::ssize(kZones));
        expect_changes_agree(reports.text());
        EXPECT_GE(expect_changes_agree(reports.tests().at(0).details), std::ssize(kZones));
    }
}

TEST(Gate, ShowsTheMeasuredTimeBesideTheCorrectedOne) {
    GateResult stored{.summary = "as an older release worded it", .verdict = Finding::worse};
    const measure::Change change{419e3, 286e3, 10.6, 10.6, 10.6, Finding::worse};
    stored.works = {{"horde", Finding::worse, {{{"zone", "firing", measure::Unit::ns}, change}}}};
    EXPECT_THAT(Reports(stored).text(),
                testing::EndsWith("went from 419 us to 463 us (+10.6%; measured as 286 us, then corrected "
                                  "for the machine's speed).\n"));
}

TEST(Gate, PutsTheWorstPlayFirstAndFoldsTheUnchanged) {
    GateResult gate{.verdict = Finding::worse};
    for (const auto& [name, searches] :
         {std::pair{"calm", 1000}, {"faster", 10}, {"bad", 1010}, {"worst", 2000}})
        gate.works.push_back(judge({}, {{.searches = searches, .name = name}}).works.at(0));
    const Reports reports(gate);
    EXPECT_THAT(reports.text(),
                testing::ContainsRegex("\nworst\n.*\nbad\n.*\nfaster\n.*\nNo clear change in calm.\n"
                                       "Regression in worst: "));
    EXPECT_THAT(reports.markdown(), testing::ContainsRegex("### `worst`.*### `bad`.*### `faster`.*"
                                                           "no clear change</summary>\n\n### `calm`"));
    EXPECT_EQ(reports.tests().front().name, "worst: times");
    EXPECT_EQ(reports.tests().back().name, "calm: counters and bytes");
}

TEST(Gate, NamesEachKindOfMeasurementPlainly) {
    const auto label = [](const char* kind, const char* name) {
        return measure::describe_figure({kind, name});
    };
    EXPECT_EQ(label("tag", "commands peak bytes"), "peak memory for 'commands'");
    EXPECT_EQ(label("tag", "{} allocations allocations"), "allocations for '{} allocations'");
    EXPECT_EQ(label("contender", "pool held bytes"), "memory held by 'pool'");
    EXPECT_EQ(label("contender", "pool"), "time of 'pool'");
    EXPECT_EQ(label("total", "allocations"), "allocations");
}

TEST(Gate, EndsWithAnyFailureThatIsNotTheComparisons) {
    Reports reports(judge({}, {{}}));
    const auto last_line = [&] { return std::string(split(trim(reports.text()), '\n').back()); };
    EXPECT_THAT(last_line(), testing::StartsWith("No regression"));
    reports.result.measurement.not_compared = "the other build crashed";
    EXPECT_EQ(last_line(), "FAILED: comparison (the other build crashed).");
    EXPECT_THAT(reports.markdown(400), HasSubstr(last_line()));
}

TEST(Gate, ReportsAPlaysOwnProblems) {
    measure::MemoryResult result;
    result.plays.resize(2);
    result.plays[0].name = "a";
    result.plays[0].problems = {"leaked 96 B"};
    EXPECT_FALSE(result.passed());
    EXPECT_THAT(forms_of(result).markdown({}, kMostMarkdownBytes),
                HasSubstr("### `a` failed\n\n```text\nleaked 96 B\n"));
    const std::vector<TestCase> tests = forms_of(result).tests({}).cases;
    ASSERT_EQ(tests.size(), 2U);
    EXPECT_EQ(tests[0].message, "leaked 96 B");
    EXPECT_EQ(tests[1].verdict, TestCase::Verdict::passed);
}

}  // namespace
}  // namespace redoubt::report
