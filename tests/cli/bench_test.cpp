#include <fmt/format.h>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

std::string who(std::string_view contender, std::string_view role) {
    return fmt::format(R"("suite":"alloc","workload":"churn","size":8,"contender":"{}","{}":true)", contender,
                       role);
}

std::string row(std::string_view contender, std::string_view role, double time_ns, int held_bytes = 4096) {
    return fmt::format(
        R"({{{},"ns_per_item":{},"low_ns_per_item":{},"high_ns_per_item":{},"repetitions":5,"metrics":{{"held_bytes":{}}}}})",
        who(contender, role), time_ns, time_ns * 0.99, time_ns * 1.01, held_bytes);
}

/// A script stands in for the program with the suites, and answers with made-up times.
class Bench : public Program {
protected:
    Bench() {
        folder.write("suites", R"(#!/bin/sh
echo "$*" >>asked
for word; do case $word in *.replay) cp "$word" seen.replay;; esac; done
cat answer.json
)");
        sh("chmod +x suites");
        answer(row("pool", "ours", 2) + ',' + row("glibc", "peer", 12));
    }

    void answer(std::string_view results, std::string_view skipped = "") const {
        folder.write("answer.json",
                     fmt::format(R"({{"suite":"alloc","workload":"churn","size":8,"item":"block",)"
                                 R"("goal":{{"ratio":2.5,"rivals":[]}},"results":[{}],"skipped":[{}]}})",
                                 results, skipped));
    }

    Ran bench(const std::string& flags) const { return sh("REDOUBT_BENCH=./suites redoubt bench " + flags); }
};

TEST_F(Bench, SaysWhoWinsAndWhereWeLose) {
    struct Case {
        std::string rows, winner, verdict, met;
    };
    for (const Case& c : {
             Case{row("heap", "ours", 9) + ',' + row("glibc", "peer", 12) + ',' + row("pool", "ours", 2),
                  "pool", "Redoubt's pool is 6.0 times as fast as glibc, the fastest other library.", "true"},
             Case{row("pool", "ours", 6) + ',' + row("glibc", "peer", 12) + ',' + row("tcmalloc", "peer", 4),
                  "tcmalloc",
                  "Redoubt's pool takes 1.50 times as long as tcmalloc, the fastest other library.", "false"},
             Case{row("pool", "ours", 4) + ',' + row("memcpy", "yardstick", 4.01), "pool",
                  "Redoubt's pool ties with memcpy, which is timed only for scale.", "missing"},
             Case{row("pool", "ours", 9) + ',' + row("memcpy", "yardstick", 3), "pool",
                  "Redoubt's pool takes 3.0 times as long as memcpy, which is timed only for scale.",
                  "missing"},
             Case{row("pool", "ours", 9), "pool", "Only pool was timed.", "missing"},
         }) {
        answer(c.rows);
        const Ran ran = bench("alloc --json");
        EXPECT_EQ(ran.exit_code, 0) << ran.err;
        EXPECT_EQ(ran["cases.0.winner"], c.winner);
        EXPECT_EQ(ran["cases.0.verdict"], c.verdict);
        EXPECT_EQ(ran["cases.0.goal.met"], c.met);
    }
}

TEST_F(Bench, CallsATieATie) {
    answer(row("pool", "ours", 4.01) + ',' + row("glibc", "peer", 4) + ',' + row("heap", "ours", 9));
    sh("sed -i s/2.5/1/ answer.json");
    const Ran ran = bench("alloc -o tie.json --json");
    EXPECT_EQ(ran["cases.0.winner"], "null");
    EXPECT_EQ(ran["cases.0.tied.0"] + ' ' + ran["cases.0.tied.1"], "glibc pool");
    EXPECT_EQ(ran["cases.0.tied.2"], "missing");
    EXPECT_EQ(ran["cases.0.verdict"], "glibc and pool tie for first place.");
    EXPECT_EQ(ran["cases.0.goal.met"], "true");
    EXPECT_THAT(redoubt("report tie.json").out,
                HasSubstr("in 0, ties in 1 and is slower in 0. It met 1 of 1"));

    answer(row("pool", "ours", 4) + ',' + row("heap", "ours", 4.01) + ',' + row("glibc", "peer", 12));
    const Ran among_ours = bench("alloc");
    EXPECT_THAT(among_ours.out, HasSubstr("pool and heap tie for first place. Redoubt's pool is 3.0 times"));
    EXPECT_THAT(among_ours.out, HasSubstr("in 1, ties in 0 and is slower in 0."));
}

TEST_F(Bench, SaysWhenTimesAreRough) {
    const Ran full = bench("alloc");
    EXPECT_THAT(full.out, testing::Not(HasSubstr("quick")));
    EXPECT_THAT(full.out, HasSubstr("+-1.0%"));

    sh("sed -i s/:5,/:1,/ answer.json");
    const Ran quick = bench("alloc --quick");
    EXPECT_THAT(quick.out, testing::StartsWith("This is a quick run"));
    EXPECT_THAT(quick.out, HasSubstr("2.00 ns timed once"));
}

TEST_F(Bench, ListsASkippedPeerAndFailsOnAWrongAnswer) {
    const std::string absent =
        '{' + who("jemalloc", "peer") + R"(,"wrong":false,"reason":"libjemalloc2 is missing"})";
    answer(row("pool", "ours", 2), absent);
    const Ran skipped = bench("alloc");
    EXPECT_EQ(skipped.exit_code, 0);
    EXPECT_THAT(skipped.out, HasSubstr("Skipped jemalloc: libjemalloc2 is missing"));

    answer("", '{' + who("pool", "ours") + R"(,"wrong":true,"reason":"it failed its own check"})");
    const Ran wrong = bench("alloc --junit b.xml -o b.json");
    EXPECT_EQ(wrong.exit_code, 1);
    EXPECT_THAT(wrong.out, HasSubstr("FAILED: pool: it failed its own check"));
    EXPECT_THAT(folder.read("b.xml"), HasSubstr("wrong_answer"));
    EXPECT_EQ(redoubt("report b.json").out, wrong.out);
}

TEST_F(Bench, GatesOurTimesAgainstThePeersAndOurBytesByThePage) {
    ASSERT_EQ(bench("alloc -o base.json").exit_code, 0);
    const auto verdict = [&](double ours_ns, double peer_ns, int held_bytes = 4096) {
        answer(row("pool", "ours", ours_ns, held_bytes) + ',' + row("glibc", "peer", peer_ns, 1 << 20));
        return bench("alloc --baseline base.json --json")["gate.verdict"];
    };
    EXPECT_EQ(verdict(2, 12), "same");
    EXPECT_EQ(verdict(3, 12), "worse");
    EXPECT_EQ(verdict(2.4, 14.4), "same");
    EXPECT_EQ(verdict(2, 12, 3 * 4096), "same");
    EXPECT_EQ(verdict(2, 12, 4 * 4096), "worse");
}

TEST_F(Bench, PlotsATrendAndExportsForGithubActionBenchmark) {
    ASSERT_EQ(bench("alloc --label one -o results/1.json --action-benchmark action.json").exit_code, 0);
    const Ran exported = sh("cat action.json");
    EXPECT_EQ(exported["0.name"], "alloc/churn/8: contender pool");
    EXPECT_EQ(exported["0.unit"], "ns");
    EXPECT_EQ(exported["0.value"], "2");
    EXPECT_EQ(exported["2"], "missing");

    answer(row("pool", "ours", 5) + ',' + row("glibc", "peer", 12));
    bench("alloc --label two -o results/2.json");
    EXPECT_EQ(redoubt("report --trend results --json")["trend.subjects.0.figures.0.steps.0.verdict"],
              "worse");
}

TEST_F(Bench, HandsOverThePlayAsAReplay) {
    sh("sed -i s/churn/play/g answer.json");
    const Ran ran = bench("alloc --quick --play lane --bot greedy --json");
    EXPECT_THAT(folder.read("asked"), HasSubstr("alloc play/8 --quick --play "));
    EXPECT_EQ(redoubt("replay seen.replay --json")["hash"], redoubt("run lane --bot greedy --json")["hash"]);
    EXPECT_EQ(ran["play.id"], redoubt("profile seen.replay --worst 0 --json")["plays.0.id"]);
}

TEST_F(Bench, EndsACaseAtAnInterruptAndLeavesNoFileBehind) {
    for (const auto& [signal, exit_code] : {std::pair<std::string, int>{"INT", 130}, {"TERM", 143}}) {
        // The signal reaches us alone, while a case has files of its own and far to go.
        folder.write("suites",
                     "#!/bin/sh\nmktemp >made\nkill -" + signal + " $PPID\nsleep 20\ntouch finished\n");
        const Ran ran =
            sh("mkdir -p tmp; TMPDIR=$PWD/tmp REDOUBT_BENCH=./suites redoubt bench alloc --play lane; exit");
        EXPECT_EQ(ran.exit_code, exit_code) << ran.err;
        EXPECT_THAT(folder.read("made"), HasSubstr("/tmp/redoubt-"));
        EXPECT_EQ(sh("ls -A tmp; ls finished").out, "");
    }
}

TEST_F(Bench, RefusesWhatItCannotRun) {
    for (const auto& [flags, message] :
         {std::pair{"aloc", "did you mean 'alloc'"},
          {"alloc --filter '('", "is not a regular expression"},
          {"alloc --filter burst", "matches no case. A case has a name like alloc/churn/8"},
          {"alloc --bot greedy", "--bot needs --play"},
          {"alloc --play lane", "none of the chosen cases uses the play"},
          {"alloc --play lane --expect 'end won'", "--expect"},
          {"alloc --threshold 5", "--threshold needs something to compare with"},
          {"alloc --play nowhere.replay", "nowhere.replay"}}) {
        const Ran ran = bench(flags);
        EXPECT_EQ(ran.exit_code, 2) << flags;
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
    EXPECT_EQ(sh("REDOUBT_BENCH=./absent redoubt bench all --json")["error.code"], "no-benchmarks");
    folder.write("suites", "#!/bin/sh\necho out of luck >&2; exit 9");
    EXPECT_THAT(bench("sim").err, HasSubstr("the benchmark sim exited with code 9: out of luck"));
}

}  // namespace
}  // namespace redoubt::test
