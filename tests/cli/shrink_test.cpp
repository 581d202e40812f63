#include <fmt/format.h>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

class Shrinking : public Program {
protected:
    Ran faulty(const std::string& fault, const std::string& arguments) const {
        return sh(fmt::format("REDOUBT_FAULT={} redoubt-toy {}", fault, arguments));
    }

    Ran toy(const std::string& arguments) const { return sh("redoubt-toy " + arguments); }

    /// The same program on a toy that has no optional parts.
    Ran bare(const std::string& fault, const std::string& arguments) const {
        return sh(fmt::format("REDOUBT_BARE_TOY=1 REDOUBT_FAULT={} redoubt-toy {}", fault, arguments));
    }

    /// Another build, as a program that --against can name.
    void install_faulty(const std::string& fault) const {
        folder.write("other", fmt::format("#!/bin/sh\nREDOUBT_FAULT={} exec redoubt-toy \"$@\"\n", fault));
        sh("chmod +x other");
    }

    /// The commands of a result, without their ticks.
    static std::vector<std::string> commands_of(const Ran& ran, const std::string& script = "script") {
        std::vector<std::string> commands;
        for (int i = 0; i < std::stoi(ran[script]); ++i) {
            const std::string line = ran[fmt::format("{}.{}", script, i)];
            commands.push_back(line.substr(line.find(' ') + 1));
        }
        return commands;
    }
};

TEST_F(Shrinking, FindsAnUnwritableOutputBeforeItSearches) {
    toy("run toy --ticks 5 --record short.replay");
    sh("mkdir folder.replay folder.json");
    for (const std::string outputs : {"-o folder.replay", "-o small.replay -o folder.json"}) {
        EXPECT_EQ(toy("shrink short.replay --test 'touch tried; false' " + outputs).exit_code, 2);
        EXPECT_FALSE(folder.has("tried")) << outputs;
    }
}

TEST_F(Shrinking, CutsTwoThousandCommandsDownToTheThreeThatCrash) {
    std::string script = "700 shield\n2500 gift 1\n5801 rally\n";
    for (int i = 0; i < 1997; ++i) script += fmt::format("{} build {}\n", 3 * i, i % 28);
    folder.write("long.script", script);
    toy("run toy --set creeps=250 --script long.script --ticks 6000 --record long.replay -q");

    const Ran ran = faulty("trio", "shrink long.replay -o small.replay --json");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_EQ(ran["status"], "crash");
    EXPECT_EQ(ran["before.commands"], "2000");
    EXPECT_THAT(commands_of(ran), testing::ElementsAre("shield", "gift 1", "rally"));
    EXPECT_EQ(ran["after.ticks"], "1");
    EXPECT_THAT(folder.read("small.replay"), HasSubstr(R"("creeps":0,)"));

    EXPECT_EQ(faulty("trio", "replay small.replay").exit_code, 3);
    EXPECT_EQ(faulty("trio", "state small.replay --at failure")["tick"], "0");
    EXPECT_EQ(toy("replay small.replay --json")["status"], "passed")
        << "it is a regression test as it stands";
    for (int line = 2; line <= 4; ++line) {
        sh(fmt::format("sed {}d small.replay >less.replay", line));
        EXPECT_EQ(faulty("trio", "replay less.replay --update").exit_code, 0) << line;
    }
}

TEST_F(Shrinking, KeepsTheSameExpectationFailingAndThoseThatStillHold) {
    record();
    const std::string checks =
        "--expect 'always kills < 2' --expect 'always home_hp > 0' --expect '9s coins < 0'";
    const Ran ran = redoubt("shrink win.replay -o small.replay --json " + checks);
    EXPECT_EQ(ran["cause"], "expectation: expected kills < N, but it is N");
    EXPECT_EQ(ran["after.spawn_entries"], "2");
    EXPECT_THAT(ran.out,
                testing::ContainsRegex(R"("cause".*"failure".*"after".*"script".*"trials".*"rerun")"));
    EXPECT_LT(std::stoi(ran["after.commands"]), 3);

    const Ran again = redoubt("replay small.replay --json");
    EXPECT_EQ(again["failure.message"], "expected kills < 2, but it is 2");
    EXPECT_EQ(again["failure.tick"], again["tick"]);
    EXPECT_EQ(again["expectations"], "2");
    redoubt("shrink win.replay -o one.replay -j 1 " + checks);
    redoubt("shrink win.replay -o many.replay -j 5 " + checks);
    EXPECT_EQ(folder.read("one.replay"), folder.read("many.replay"));
}

TEST_F(Shrinking, KeepsTheOutcomeOfAFailureAtTheEnd) {
    redoubt("run lane --record lost.replay --expect 'end kills >= 1'");
    redoubt("shrink lost.replay -o small.replay");
    EXPECT_EQ(redoubt("replay small.replay --json")["outcome"], "won");
}

TEST_F(Shrinking, ShrinksABrokenInvariantAHangAndACrashsOwnRepro) {
    record_toy("win.replay");
    const std::string repro = faulty("segv", "replay win.replay --json")["repro"];
    for (const auto& [fault, file, status] :
         {std::array<std::string, 3>{"miscount", "win.replay", "invariant"},
          {"hang", "win.replay", "timeout"},
          {"segv", repro, "crash"},
          {"kill", "win.replay", "crash"}}) {
        const Ran ran = faulty(fault, "shrink --timeout 2 -o small.replay --json " + file);
        EXPECT_EQ(ran["status"], status) << fault;
        EXPECT_EQ(ran["after.commands"], "1") << fault;
        EXPECT_EQ(ran["after.ticks"], "100") << fault;
        EXPECT_NE(faulty(fault, ran["rerun"].substr(ran["rerun"].find(' '))).exit_code, 0) << ran["rerun"];
    }
}

TEST_F(Shrinking, TheReproOfABrokenInvariantFailsUntilTheBugIsFixed) {
    record_toy("win.replay");
    faulty("miscount", "shrink win.replay -o small.replay");
    EXPECT_EQ(faulty("miscount", "batch small.replay").exit_code, 1);
    EXPECT_EQ(faulty("miscount", "state small.replay --at failure")["tick"], "100");
    EXPECT_EQ(toy("batch small.replay --invariants").exit_code, 0);
}

TEST_F(Shrinking, CutsOnlyTheInputOfASimulationWithoutOptionalParts) {
    record_toy();
    for (const std::string fault : {"segv", "miscount"}) {
        const Ran ran = bare(fault, "shrink toy.replay -o small.replay --json");
        EXPECT_EQ(ran["after.commands"], "1") << fault;
        EXPECT_EQ(ran["after.ticks"], "100") << fault;
        EXPECT_THAT(folder.read("small.replay"), HasSubstr(R"("creeps":10,)")) << fault;
        EXPECT_EQ(bare(fault, "batch small.replay --invariants --json")["results.0.status"], ran["status"]);
    }
}

TEST_F(Shrinking, KeepsTheStateOfASavedGameAndTheWavesUpToItsOwn) {
    redoubt("state meadow --bot greedy --at 40s --save middle.save");
    const int wave = std::stoi(redoubt("state middle.save")["wave"]);
    redoubt("run middle.save --ticks 3:00 --bot greedy --record rest.replay");
    const Ran ran = redoubt("shrink rest.replay --expect 'always cheated == true' -o small.replay --json");
    EXPECT_EQ(ran["after.ticks"], "0");
    EXPECT_EQ(ran["after.waves"], std::to_string(wave));
    EXPECT_EQ(redoubt("replay small.replay --json")["status"], "expectation");
}

TEST_F(Shrinking, ShrinksADifferenceFromAnotherBuild) {
    record_toy("win.replay");
    install_faulty("coin");
    const Ran ran = toy("shrink win.replay --against ./other -o small.replay --json");
    EXPECT_EQ(ran["status"], "desync");
    EXPECT_EQ(ran["after.commands"], "1");
    EXPECT_EQ(ran["after.ticks"], "100");
    EXPECT_EQ(toy("replay small.replay").exit_code, 0);
    EXPECT_EQ(sh("./other replay small.replay").exit_code, 1);
}

TEST_F(Shrinking, ShrinksWhileAUsersTestExitsAsItDid) {
    record();
    for (const std::string test : {"grep -q do.:.flash", "! grep -q do.:.flash {}"})
        EXPECT_THAT(
            commands_of(redoubt(fmt::format("shrink win.replay --test '{}' -o small.replay --json", test))),
            testing::ElementsAre("flash"))
            << test;
}

TEST_F(Shrinking, SaysWhatToDoWhenThereIsNothingToShrink) {
    record();
    record_toy();
    for (const std::string bad : {"", "--test true", "--test false", "--test 'redoubt replya'",
                                  "--test no-such-program", "--against redoubt", "--against ./absent",
                                  "--against true", "-o win.replay --expect 'always kills < 1'"}) {
        EXPECT_EQ(redoubt("shrink win.replay -o small.replay " + bad).exit_code, 2) << bad;
        EXPECT_NE(sh("test -e small.replay").exit_code, 0) << bad;
    }
    redoubt("run lane --ticks 60 --record short.replay");
    EXPECT_THAT(redoubt("shrink short.replay --expect '700 coins < 0' -o small.replay").err,
                HasSubstr("never came due"));
    EXPECT_THAT(faulty("segv", "shrink toy.replay --test false -o small.replay").err,
                HasSubstr("leave out --test"));
    edit("win.replay", R"("hero":")", R"("hero":"0)");
    EXPECT_THAT(redoubt("shrink win.replay -o small.replay").err,
                HasSubstr("only differs from its recorded hashes"));
}

TEST_F(Shrinking, KeepsTheBestSoFarWhenStopped) {
    record();
    // Once a candidate has lost its upgrade and been accepted, the next trial interrupts the whole search.
    folder.write(
        "test.sh",
        "[ -e smaller ] && { kill -INT \"$(cat pid)\"; sleep 60; }\n"
        "grep -q do.:.flash \"$1\" || exit 0\ngrep -q do.:.upgrade \"$1\" || touch smaller\nexit 1\n");
    const Ran ran =
        sh("sh -c 'echo $$ >pid; exec redoubt shrink win.replay -j 1 --test \"sh test.sh\" -o small.replay "
           "--json'");
    EXPECT_EQ(ran.exit_code, 130);
    EXPECT_EQ(ran["interrupted"], "true");
    EXPECT_EQ(ran["after.commands"], "1");
    EXPECT_EQ(ran["after.spawn_entries"], "3") << "it did not get to those";
    EXPECT_EQ(redoubt("info small.replay --json")["files.0.commands"], "1");
}

class Fuzzing : public Shrinking {};

TEST_F(Fuzzing, FindsNothingInTheRealBuildAndIsTheSameOnAnyNumberOfCores) {
    const Ran ran = redoubt("fuzz lane --runs 20 --ticks 10s -o found --json -j 1");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_EQ(ran["runs"], "20");
    EXPECT_GT(std::stoi(ran["refused"]), 0);
    EXPECT_EQ(redoubt("fuzz lane --runs 20 --ticks 10s -o found --json -j 3").out, ran.out);
    EXPECT_NE(redoubt("fuzz lane --runs 20 --ticks 10s -o found --json --seed 20")["commands"],
              ran["commands"]);
    EXPECT_GT(std::stoi(redoubt("fuzz lane --time 0.2 --ticks 1s -o found --json")["runs"]), 0);
}

TEST_F(Fuzzing, FindsThePlantedCrashAndSavesItOnceAndShrunk) {
    const Ran ran = faulty("trio", "fuzz toy --runs 40 --ticks 20s -o found --json");
    EXPECT_EQ(ran.exit_code, 1);
    ASSERT_EQ(ran["findings"], "1");
    EXPECT_GT(std::stoi(ran["findings.0.count"]), 1);
    EXPECT_THAT(commands_of(ran, "findings.0.script"),
                testing::UnorderedElementsAre("shield", "rally", testing::StartsWith("gift ")));
    EXPECT_EQ(faulty("trio", "fuzz toy --runs 40 --ticks 20s -o found --json --seed 100")["findings.0.new"],
              "false");
    EXPECT_EQ(sh("ls found/*").out, ran["findings.0.file"] + '\n');
    EXPECT_EQ(faulty("trio", "batch found --json")["results.0.status"], "crash");
}

TEST_F(Fuzzing, TellsInvariantsAndExpectationsApart) {
    const Ran ran =
        faulty("miscount",
               "fuzz toy --runs 60 --ticks 5s --no-cheats --expect 'always refused < 1' -o found --json");
    ASSERT_EQ(ran["findings"], "2");
    EXPECT_EQ(ran["findings.0.status"], "expectation");
    EXPECT_EQ(ran["findings.0.commands"], "1");
    EXPECT_EQ(ran["findings.1.status"], "invariant");
    EXPECT_EQ(ran["findings.1.failure.tick"], "100");
}

TEST_F(Fuzzing, LetsNoFailedExpectationHideACrash) {
    const Ran ran =
        faulty("segv", "fuzz toy --runs 12 --ticks 5s --expect 'always guards.count < 1' -o found --json");
    EXPECT_EQ(ran["findings.0.status"], "crash");
}

TEST_F(Fuzzing, RefusesWhatCouldFindOrSaveNothing) {
    for (const std::string bad :
         {"lane", "lane -o found --runs 0", "lane -o win.script", "lane -o a -o b", "absent -o found",
          "lane -o found --time x", "lane -o found --ticks 600 --expect '700 coins >= 0'"})
        EXPECT_EQ(redoubt("fuzz " + bad).exit_code, 2) << bad;
    EXPECT_THAT(bare("none", "fuzz toy -o found").err, HasSubstr("a list of commands"));
}

}  // namespace
}  // namespace redoubt::test
