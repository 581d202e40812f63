#include <fmt/format.h>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kMeasure = "redoubt profile lane --script win.script --runs 1";

/// No time can pass this threshold, so the verdicts are those of the counters alone.
constexpr std::string_view kProfile =
    "redoubt profile lane --script win.script --runs 1 --time-threshold 1e12";

class Gate : public Program {
protected:
    Ran measure(std::string_view more) const { return sh(fmt::format("{} {}", kMeasure, more)); }
    Ran profile(std::string_view more) const { return sh(fmt::format("{} {}", kProfile, more)); }

    /// Saves base.json, and lean.json as if an earlier build had needed one search.
    void save_baselines() const {
        ASSERT_EQ(measure("--label old -o base.json").exit_code, 0);
        ASSERT_EQ(sh(R"(sed -E 's/"searches": ?[0-9]+/"searches":1/' base.json >lean.json)").exit_code, 0);
    }
};

TEST_F(Gate, PassesTheSamePlayFromAnotherFile) {
    record();
    ASSERT_EQ(measure("--seed 5 --label old -o base.json").exit_code, 0);
    const Ran ran = redoubt("profile win.replay --runs 1 --time-threshold 1e12 --baseline base.json --json");
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_EQ(ran["gate.verdict"], "same");
    EXPECT_EQ(ran["gate.before.label"], "old");
    EXPECT_EQ(ran["gate.subjects.0.name"], "win.replay");
}

TEST_F(Gate, FailsInEveryReportAndAgainFromTheSavedResult) {
    save_baselines();
    const std::string blame = "lane: count of 'searches' went from 1 to";
    const Ran ran = sh(fmt::format(
        "GITHUB_STEP_SUMMARY=step.md {} --baseline lean.json -o new.json -o new.md --junit new.xml",
        kProfile));
    EXPECT_EQ(ran.exit_code, 1) << ran.err;
    EXPECT_THAT(ran.out, HasSubstr("Regression in " + blame));
    EXPECT_THAT(sh("cat new.md").out, HasSubstr(blame));
    EXPECT_EQ(sh("cmp new.md step.md").exit_code, 0);
    EXPECT_THAT(sh("cat new.xml").out,
                HasSubstr(R"(<failure type="regression" message="regression: count of )"));

    const Ran again = redoubt("report new.json -o again.md --junit again.xml");
    EXPECT_EQ(again.exit_code, 1);
    EXPECT_EQ(again.out, ran.out);
    EXPECT_EQ(sh("cmp new.md again.md && cmp new.xml again.xml").exit_code, 0);
    EXPECT_EQ(profile("--baseline lean.json --threshold 1e9%").exit_code, 0);
}

TEST_F(Gate, ComparesBytesByTag) {
    // Drawing brings in Lua's tag, the one that a sanitizer's build sees too.
    const std::string memory = "memory lane --script win.script --render --every 1:00 ";
    ASSERT_EQ(redoubt(memory + "-o base.json").exit_code, 0);
    EXPECT_EQ(redoubt(memory + "--baseline base.json --json")["gate.verdict"], "same");
    ASSERT_EQ(
        sh(R"(sed -E 's/("name": ?"[^"]*", ?"peak_bytes": ?)[0-9]+/\11/g' base.json >lean.json)").exit_code,
        0);
    const Ran grown = redoubt(memory + "--baseline lean.json --json");
    EXPECT_EQ(grown.exit_code, 1);
    EXPECT_EQ(grown["gate.subjects.0.figures.0.kind"], "tag");
    const Ran against = redoubt(memory + "--against redoubt --json");
    EXPECT_EQ(against["gate.verdict"], "same");
    EXPECT_EQ(against["gate.rounds"], "1");
}

TEST_F(Gate, EndsWithTheFailureOfAPlayThatGotNoWorse) {
    const std::string memory =
        "redoubt memory '" REDOUBT_SOURCE_DIR "/tests/frozen/version-1/commands.replay' ";
    ASSERT_EQ(sh(memory + "-o base.json").exit_code, 1);
    const Ran ran = sh(memory + "--baseline base.json");
    EXPECT_EQ(ran.exit_code, 1) << ran.err;
    EXPECT_THAT(ran.out, testing::ContainsRegex("\nNo regression[^\n]*\nFAILED: [^\n]*expectation[^\n]*\n$"));
}

TEST_F(Gate, TakesTurnsWithAnotherBuild) {
    save_baselines();
    folder.write("old", "#!/bin/sh\necho \"$GITHUB_STEP_SUMMARY$*\" >>asked\ncat lean.json\n");
    const Ran ran = sh(fmt::format(
        "chmod +x old && GITHUB_STEP_SUMMARY=step.md {} --against ./old --rounds 3 --json", kProfile));
    EXPECT_EQ(ran.exit_code, 1) << ran.err;
    EXPECT_EQ(ran["gate.subjects.0.figures.0.name"], "searches");
    EXPECT_EQ(sh("grep -c '^profile lane .*--script win.script.* --json$' asked").out, "3\n");
    EXPECT_EQ(sh("grep -c '^## ' step.md").out, "1\n");
    EXPECT_EQ(profile("--against redoubt --rounds 2 --json")["gate.verdict"], "same");
}

TEST_F(Gate, EndsTheOtherBuildAtASignalThatReachesUsAlone) {
    folder.write("old", R"(#!/bin/sh
trap 'touch ended; exit' TERM
kill -TERM $PPID
for nap in $(seq 200); do sleep 0.1; done
)");
    const Ran ran = sh(fmt::format("chmod +x old && {} --against ./old; exit", kProfile));
    EXPECT_EQ(ran.exit_code, 143) << ran.err;
    EXPECT_EQ(sh("ls ended").exit_code, 0);
}

TEST_F(Gate, StillReportsAPlayThatItCannotCompareAndSaysWhy) {
    const std::string drawn = "--render --every 1:00 --worst 0 ";
    ASSERT_EQ(measure(drawn + "-o base.json").exit_code, 0);
    for (const auto& [flags, why] :
         {std::pair{"--camera 2,1.5,3 --overlay ids", "ticks, centre 2,1.5, zoom 3, ids"},
          {"--ticks 9", "and this one at 9"},
          {"--seed 9", "another game, seed or commands"}}) {
        const Ran ran = profile(drawn + flags + " --baseline base.json --tick-budget 1ns -o new.md");
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.err, HasSubstr(why));
        EXPECT_THAT(ran.out, HasSubstr("over the budget"));
        EXPECT_THAT(folder.read("new.md"), HasSubstr(why));
    }
}

TEST_F(Gate, FailsOnAPlayThatOnlyOneSideHas) {
    record();
    ASSERT_EQ(redoubt("memory win.replay --render --every 1:00 -o one.json").exit_code, 0);
    ASSERT_EQ(redoubt("memory win.replay lane --render --every 1:00 -o two.json").exit_code, 0);
    for (const auto& [sides, said] :
         {std::pair{"lane --baseline one.json", "Measured now but not before: lane"},
          {"--baseline two.json", "Measured before but not now: lane"}}) {
        const std::string line =
            fmt::format("memory --render --every 1:00 win.replay {} --junit part.xml -o part.md", sides);
        const Ran strict = redoubt(line);
        EXPECT_EQ(strict.exit_code, 1) << strict.err;
        EXPECT_THAT(strict.out, HasSubstr(said));
        EXPECT_THAT(folder.read("part.md"), testing::AllOf(HasSubstr("FAILED"), HasSubstr(said)));
        EXPECT_THAT(folder.read("part.xml"), HasSubstr(R"(<failure type="not_compared")"));

        const Ran allowed = redoubt(line + " --allow-unmatched --json");
        EXPECT_EQ(allowed.exit_code, 0) << allowed.err;
        EXPECT_EQ(allowed["gate.verdict"], "incomplete");
        EXPECT_THAT(folder.read("part.xml"), HasSubstr(R"(failures="0" errors="0" skipped="1")"));
    }
}

TEST_F(Gate, SaysWhenItComparedNoTimes) {
    save_baselines();
    EXPECT_THAT(folder.read("base.json"), Not(HasSubstr("host")));
    ASSERT_EQ(sh(R"(sed -E 's/"cpu": ?"[^"]*"/"cpu":"Z80"/' base.json >far.json)").exit_code, 0);
    const Ran unasked = measure("--baseline far.json --junit t.xml");
    EXPECT_EQ(unasked.exit_code, 0) << unasked.err;
    EXPECT_THAT(unasked.out,
                HasSubstr("No times were compared, because the baseline is from another machine (Z80"));
    EXPECT_THAT(folder.read("t.xml"), HasSubstr(R"(<skipped message="not compared: the baseline)"));

    for (const std::string& line :
         {fmt::format("{} --baseline far.json", kProfile),
          std::string("redoubt profile lane --script win.script --runs 2 --baseline base.json")}) {
        const Ran ran = sh(line + " --junit t.xml --json");
        EXPECT_EQ(ran.exit_code, 2) << line;
        EXPECT_EQ(ran["error.code"], "times-not-compared");
        EXPECT_EQ(ran["gate.verdict"], "incomplete");
        EXPECT_THAT(folder.read("t.xml"),
                    HasSubstr(R"(<failure type="not_compared" message="not compared: the baseline)"));
    }
}

TEST_F(Gate, RefusesAFlagThatWouldHaveNoEffect) {
    save_baselines();
    ASSERT_EQ(redoubt("memory lane -o memory.json").exit_code, 0);
    for (const auto& [line, flag] : {std::pair{"profile lane", "--threshold 5"},
                                     {"profile lane", "--time-threshold 5"},
                                     {"profile lane", "--rounds 2"},
                                     {"profile lane", "--allow-unmatched"},
                                     {"profile lane", "--label x"},
                                     {"profile lane -o p.md", "--detail 9"},
                                     {"profile lane --script /dev/null --baseline base.json", "--rounds 2"},
                                     {"memory lane", "--threshold 5"},
                                     {"memory lane --baseline memory.json", "--time-threshold 5"},
                                     {"memory lane --baseline memory.json", "--rounds 2"},
                                     {"report base.json", "--partial"},
                                     {"report --trend base.json", "--threshold 5"},
                                     {"report --trend memory.json memory.json", "--time-threshold 5"}}) {
        const Ran ran = redoubt(fmt::format("{} {}", line, flag));
        EXPECT_EQ(ran.exit_code, 2) << line << ' ' << flag;
        EXPECT_THAT(ran.err, HasSubstr(std::string(flag).substr(0, std::string_view(flag).find(' '))));
    }
}

TEST_F(Gate, RefusesDamagedFiguresAndInputThatCannotBeReadTwice) {
    save_baselines();
    for (const char* damage :
         {R"(s/"hits": ?([0-9]+)/"hits":"\1"/)", R"(s/"zones"/"z"/)", R"(s/"counters"/"c"/)"}) {
        sh(fmt::format("sed -E '{}' base.json >bad.json", damage));
        EXPECT_THAT(profile("--baseline bad.json").err, HasSubstr("this result is damaged")) << damage;
    }
    EXPECT_THAT(sh("cat win.script | redoubt profile lane --script /dev/stdin --against redoubt").err,
                HasSubstr("again, but it is a pipe"));
}

TEST_F(Gate, RefusesWhatItCannotCompare) {
    save_baselines();
    redoubt("run lane -o run.json");
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"--baseline base.json --seed 9", "nothing-to-compare"},
        {"--baseline base.json --render --every 60", "nothing-to-compare"},
        {"--baseline run.json", "nothing-to-compare"},
        {"--baseline lane/level.json", "bad-result"},
        {"--baseline base.json -o base.json", "output-is-input"},
        {"--baseline base.json --against redoubt", "usage"},
        {"--baseline base.json --threshold -1", "usage"},
        {"--against false", "other-build"},
        {"--against true", "other-build"},
    };
    for (const auto& [options, code] : cases) {
        const Ran ran = profile(fmt::format("{} --json", options));
        EXPECT_EQ(ran.exit_code, 2) << options;
        EXPECT_EQ(ran["error.code"], code) << options;
    }
    for (const char* line : {"run.json --trace t.json", "run.json --trend", "base.json lean.json",
                             "base.json --threshold 5", "base.json --trend --folded f.txt"})
        EXPECT_EQ(redoubt(fmt::format("report {}", line)).exit_code, 2) << line;
}

TEST_F(Gate, RefusesABaselineThatLacksAFigure) {
    const std::string memory = "redoubt memory lane --ticks 5 ";
    std::vector<std::string> renames{"tags/x/", "leaked_bytes/x/", "allocations/x/"};
    // A key's second place is in a tag. Under a sanitizer there are none.
    if (sh(memory + "-o base.json --json")["plays.0.tags"] != "0")
        renames.insert(renames.end(), {"allocations/x/2", R"("peak_bytes"/"x"/2)"});
    for (const std::string& rename : renames) {
        sh(fmt::format("sed 's/{}' base.json >damaged.json", rename));
        EXPECT_EQ(sh(memory + "--baseline damaged.json --json")["error.code"], "bad-result") << rename;
    }
}

TEST_F(Gate, ExportsASavedProfile) {
    ASSERT_EQ(measure("-o base.json --trace a.trace --folded a.txt").exit_code, 0);
    ASSERT_EQ(redoubt("report base.json --trace b.trace --folded b.txt").exit_code, 0);
    EXPECT_THAT(sh("cat a.trace").out, HasSubstr("traceEvents"));
    EXPECT_EQ(sh("cmp a.trace b.trace && cmp a.txt b.txt").exit_code, 0);
}

TEST_F(Gate, FollowsATrendInAFolderThatHoldsItsOutput) {
    save_baselines();
    ASSERT_EQ(sh("mkdir past && mv lean.json past/z.json").exit_code, 0);
    ASSERT_EQ(measure("--label new -o past/a.json").exit_code, 0);
    const std::string line = "report --trend past --time-threshold 1e12 -o past/trend.json";
    const Ran ran = redoubt(line);
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_THAT(ran.out, testing::StartsWith("After 2 results, 1 regression remains."));
    EXPECT_THAT(ran.out, HasSubstr("lane: count of 'searches' went from 1 to"));
    EXPECT_THAT(ran.out, HasSubstr("first seen in new (2"));
    EXPECT_THAT(ran.out, Not(HasSubstr("improvement")));
    EXPECT_EQ(redoubt(line).out, ran.out);
    EXPECT_EQ(redoubt("report past/trend.json").out, ran.out);
}

}  // namespace
}  // namespace redoubt::test
