#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class RunCommand : public Program {};

TEST_F(RunCommand, PrintsTheResultAsOneJsonDocument) {
    const Ran ran = redoubt("run lane --json --timing -o deep/er/result.json");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_EQ(ran.err, "");
    // The last slime appears in tick 61 + 120 + 360, walks 6.5 tiles at 1/64 a tick, and the next step ends
    // the wave.
    const std::vector<std::pair<const char*, const char*>> expected{{"format", "redoubt-result"},
                                                                    {"version", "1"},
                                                                    {"command", "run"},
                                                                    {"ok", "true"},
                                                                    {"outcome", "won"},
                                                                    {"tick", "957"},
                                                                    {"wave", "1"},
                                                                    {"home_hp", "7"},
                                                                    {"coins", "125"},
                                                                    {"kills", "0"},
                                                                    {"leaks", "3"},
                                                                    {"refused", "0"},
                                                                    {"cheated", "false"},
                                                                    {"status", "passed"},
                                                                    {"failure", "null"},
                                                                    {"error", "missing"}};
    for (const auto& [key, value] : expected) EXPECT_EQ(ran[key], value) << key;
    EXPECT_GT(std::stod(ran["sim_seconds"]), 0);
    EXPECT_EQ(folder.read("deep/er/result.json"), ran.out);
}

TEST_F(RunCommand, TakesALostGameAsAnOutcome) {
    const Ran ran = redoubt("run lane --set rules.home_hp=2");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(ran.out, HasSubstr("lane: lost at tick 596 (0:09)"));
}

TEST_F(RunCommand, CountsAndLogsARefusalWhichChangesNothing) {
    folder.write("road.script", "5 place archer 3 1\n");
    const Ran ran = redoubt("run lane --script road.script --json");
    EXPECT_EQ(ran["refused"], "1");
    EXPECT_EQ(ran["hash"], redoubt("run lane --json")["hash"]);
    EXPECT_THAT(ran.err, HasSubstr("tick 5: 'place archer 3 1' is refused: that tile is not buildable"));
}

TEST_F(RunCommand, PlaysOnAfterAFailedExpectation) {
    const Ran ran = redoubt("run lane --expect 'always home_hp >= 10' --json");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran["ok"], "false");
    EXPECT_EQ(ran["status"], "expectation");
    EXPECT_EQ(ran["failure.tick"], "476");
    EXPECT_EQ(ran["failure.message"], "expected home_hp >= 10, but it is 9");
    EXPECT_EQ(ran["tick"], "957");
}

TEST_F(RunCommand, StopsOnABadScriptBeforeAnythingRuns) {
    folder.write("bad.script", "0 place archer 2 0\n# fine\n1s  plcae archer 1 1\n");
    const Ran ran = redoubt("run lane --script bad.script --record bad.replay --json");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr("bad.script:3:5: error: unknown command 'plcae'; did you mean 'place'?"));
    EXPECT_EQ(ran["error.line"], "3");
    EXPECT_FALSE(folder.has("bad.replay"));
}

TEST_F(RunCommand, ReplacesAnEarlierResultWithItsErrorsButNoOtherFile) {
    folder.write("bad.script", "0 dance\n0 sing\n");
    folder.write("notes.json", "{}");
    redoubt("run lane -o result.json");
    const Ran ran = redoubt("run lane --script bad.script -o result.json -o notes.json --json");
    EXPECT_EQ(ran["error.line"], "1");
    EXPECT_EQ(ran["errors.1.line"], "2");
    EXPECT_EQ(folder.read("result.json"), ran.out);
    EXPECT_EQ(folder.read("notes.json"), "{}");
}

TEST_F(RunCommand, RefusesBadUsageWithACauseAndAResult) {
    const std::vector<std::pair<std::string, const char*>> cases{
        {"rnu lane", "did you mean 'run'"},
        {"run", "GAME is missing"},
        {"run nowhere", "meadow"},
        {"run lane extra", "does not take 'extra'"},
        {"run lane --sede 1", "did you mean '--seed'"},
        {"run lane --seed -1", "--seed"},
        {"run lane --seed 1 --seed 2", "only once"},
        {"run lane --record -", "name of a file"},
        {"run lane --seed 18446744073709551616", "--seed"},
        {"run lane --ticks nan", "is not a time"},
        {"run lane --ticks 25:00:00", "24 hours"},
        {"run lane --bot gredy", "did you mean 'greedy'"},
        {"run lane --set tower.archer.damge=1", "damage"},
        {"run lane --checkpoint-every 0", "at least one"},
        {"run lane --meta x", "KEY=VALUE"},
        {"run lane --expect 'end coin > 1'", "did you mean 'coins'"},
        {"run lane -o x.png", ".json"},
        {"run lane --rules other", "village-1"},
        {"run lane --log nobody=debug", "nobody"}};
    for (const auto& [arguments, cause] : cases) {
        const Ran ran = redoubt(arguments + " --json");
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran.err, HasSubstr(cause)) << arguments;
        EXPECT_THAT(ran["error.message"], HasSubstr(cause)) << arguments;
    }
}

TEST_F(RunCommand, ReadsNumbersInDecimal) { EXPECT_EQ(redoubt("run lane --ticks 010 --json")["tick"], "10"); }

TEST_F(RunCommand, NeverOverwritesAnInput) {
    const std::string before = sh("cat win.script lane/*").out;
    for (const std::string output :
         {"--record win.script", "--record ./lane/../lane/map.csv", "-o lane/config.json",
          "--log-file lane/map.csv", "--log-file win.script"})
        EXPECT_EQ(redoubt("run lane --script win.script " + output).exit_code, 2) << output;
    EXPECT_EQ(sh("cat win.script lane/*").out, before);
}

TEST_F(RunCommand, FailsWhenItsOutputCannotBeWritten) {
    EXPECT_EQ(redoubt("run lane >/dev/full").exit_code, 2);
    EXPECT_EQ(redoubt("run lane --record /dev/full").exit_code, 2);
}

TEST_F(RunCommand, LogsByLevelAndModule) {
    const std::string run = "run lane --script win.script ";
    EXPECT_THAT(redoubt(run + "-v").err,
                testing::AllOf(HasSubstr("loaded a map of 8 x 3"), Not(HasSubstr("flash"))));
    EXPECT_THAT(redoubt(run + "-vv").err, HasSubstr("tick 180: flash"));
    EXPECT_THAT(redoubt(run + "--log play=debug").err,
                testing::AllOf(HasSubstr("flash"), Not(HasSubstr("loaded"))));
    EXPECT_EQ(redoubt(run + "--set rules.start_coins=0 -q --log-file logs/run.log").err, "");
    EXPECT_THAT(folder.read("logs/run.log"), HasSubstr("not enough coins"));
}

TEST_F(RunCommand, EveryHelpHasAnExample) {
    for (const std::string command : {"", "run", "replay", "info", "state", "shot"}) {
        const Ran ran = redoubt(command + " --help");
        EXPECT_EQ(ran.exit_code, 0);
        EXPECT_THAT(ran.out, HasSubstr("Example:\n  redoubt " + command));
    }
}

class Crash : public Program {
protected:
    Crash() { record_toy(); }

    Ran faulty(const std::string& fault, const std::string& arguments) const {
        return sh("REDOUBT_CRASH_DIR=crashes REDOUBT_FAULT=" + fault + " redoubt-toy " + arguments);
    }
};

TEST_F(Crash, NamesTheTickAndTheStackAndLeavesARepro) {
    for (const auto& [fault, cause] :
         {std::pair{"assert", "fault != \"assert\""}, {"segv", "SIGSEGV"}, {"throw", "planted"}}) {
        const Ran ran = faulty(fault, "run toy --script toy.script --json");
        EXPECT_EQ(ran.exit_code, 3) << fault;
        EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("at tick 100"), HasSubstr(cause),
                                            HasSubstr("plant_fault"), HasSubstr("playthrough.cpp:")));
        EXPECT_EQ(ran["status"], "crash");
        EXPECT_EQ(faulty(fault, "replay " + ran["repro"]).exit_code, 3) << "the repro must crash again";
        EXPECT_EQ(faulty(fault, "state --at failure " + ran["repro"])["tick"], "99");
        EXPECT_EQ(faulty("", "replay --json " + ran["repro"])["status"], "truncated");
    }
}

TEST_F(Crash, LeavesAReproFromEveryCommandThatPlays) {
    for (const std::string command :
         {"replay toy.replay", "state toy.replay", "shot toy.replay -o x.png", "video toy.replay -o x.gif"})
        EXPECT_TRUE(folder.has(faulty("segv", command + " --json")["repro"])) << command;
}

TEST_F(Crash, LeavesARecordingWithEveryCommandEvenWhenKilled) {
    for (const auto& [fault, code] : {std::pair{"kill", 137}, {"interrupt", 130}}) {
        EXPECT_EQ(faulty(fault, "run toy --script toy.script --record cut.replay; exit $?").exit_code, code);
        EXPECT_EQ(faulty("", "info cut.replay --json")["files.0.commands"], "2");
        EXPECT_EQ(faulty("segv", "replay cut.replay").exit_code, 3) << "it must play on to the fault";
    }
}

TEST_F(Crash, APlantedChangeIsADesyncAndAMiscountBreaksAnInvariant) {
    const Ran desync = faulty("coin", "replay toy.replay --json");
    EXPECT_EQ(desync["failure.tick"], "120");
    EXPECT_EQ(desync["failure.last_good_tick"], "60");
    EXPECT_EQ(desync["failure.sections.0"], "game");
    EXPECT_EQ(desync["failure.fields.0.path"], "gold");
    const Ran broken = faulty("miscount", "replay toy.replay --invariants --json");
    EXPECT_EQ(broken["status"], "invariant");
    EXPECT_EQ(broken["failure.tick"], "100");
}

}  // namespace
}  // namespace redoubt::test
