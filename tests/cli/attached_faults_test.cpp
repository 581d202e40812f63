// Attached games that behave badly, and what `check --sim` says of them.

#include "tests/cli/attached.hpp"

namespace redoubt::test {
namespace {

struct Death {
    bool is_library;
    const char* fault;
    const char* status;
    const char* message;
};

class AttachedDeath : public Attached, public testing::WithParamInterface<Death> {
protected:
    Ran faulty(const std::string& arguments) const {
        const std::string all =
            arguments + (GetParam().status == std::string("timeout") ? " --timeout 2" : "");
        return GetParam().is_library ? library(all, GetParam().fault) : rats(all, GetParam().fault);
    }
};

TEST_P(AttachedDeath, IsAFailedCheckWithItsTickItsOutputAndARepro) {
    const Ran alone = faulty("replay c/rats.replay --json -o result.json");
    EXPECT_EQ(alone.exit_code, 1) << alone.err;
    EXPECT_EQ(alone["status"], GetParam().status);
    EXPECT_EQ(alone["failure.tick"], "100");
    EXPECT_THAT(alone["failure.message"], testing::HasSubstr(GetParam().message));
    EXPECT_THAT(alone["failure.output"], testing::ContainsRegex("restless|squeak"));
    EXPECT_EQ(folder.read("result.json"), alone.out);
    EXPECT_THAT(folder.read(alone["repro"]), testing::HasSubstr(R"({"tick":20,"do":"build 7"})"));

    const Ran batch = faulty("batch --json --max-pictures 0 " + alone["repro"]);
    EXPECT_EQ(batch.exit_code, 1);
    EXPECT_EQ(batch["results.0.status"], GetParam().status);
    EXPECT_EQ(batch["results.0.failure.tick"], "100");
    EXPECT_EQ(batch["results.0.failure.message"], alone["failure.message"]);
    EXPECT_THAT(batch["results.0.failure.output"], testing::ContainsRegex("restless|squeak"));
}

INSTANTIATE_TEST_SUITE_P(, AttachedDeath,
                         testing::Values(Death{false, "dies", "crash", "ValueError: a rat ate the cable"},
                                         Death{false, "exits", "crash", "exited with code 7"},
                                         Death{false, "complains", "crash", "the cheese is gone"},
                                         Death{false, "hangs", "timeout", "no answer within 2 s"},
                                         Death{false, "babbles", "timeout", "no answer within 2 s"},
                                         Death{true, "segfault", "crash", "SIGSEGV"},
                                         Death{true, "throws", "crash", "a rat ate the cable"},
                                         Death{true, "exits", "crash", "exited with code 7"},
                                         Death{true, "complains", "crash", "the cheese is gone"}),
                         [](const auto& tested) {
                             return std::string(tested.param.is_library ? "library_" : "process_") +
                                    tested.param.fault;
                         });

TEST_F(Attached, ACrashOfALibraryIsPlacedInItsSourceAndShrunk) {
    const Ran shrunk = library("shrink c/rats.replay -o small.replay --json", "segfault");
    EXPECT_EQ(shrunk["after.commands"], "1");
    EXPECT_THAT(library("replay small.replay --json", "aborts")["failure.message"],
                testing::HasSubstr("gnaw_the_cable"));
}

TEST_F(Attached, ARecordingThatACrashCutsShortKeepsItsCommands) {
    EXPECT_EQ(rats("run --script rats.script --record cut.replay", "dies").exit_code, 1);
    EXPECT_EQ(rats("replay cut.replay --json", "dies")["failure.tick"], "100");

    folder.write("late.script", "70 build 1\n90 build 7\n");
    EXPECT_EQ(library("run --script late.script --record late.replay", "exits").exit_code, 1);
    EXPECT_THAT(folder.read("late.replay"), testing::HasSubstr("build 7"));
}

TEST_F(Attached, TheCommandToPlayACrashAgainNamesTheBuildThatCrashed) {
    const Ran diff = library("diff c/rats.replay --json --against-sim " + process("dies"));
    EXPECT_EQ(sh(diff["rerun"] + " --json")["status"], "crash");
}

TEST_F(Attached, StepsSentPastTheEndCostNoSecondPlayAndChangeNothing) {
    folder.write("plays", "");
    const std::string hash = rats("run --json")["hash"];
    EXPECT_EQ(folder.read("plays"), "x");
    EXPECT_EQ(rats("run --json", "overruns")["hash"], hash);

    folder.write("plays", "");
    const Ran fickle = rats("run --json", "overruns fickle");
    EXPECT_EQ(fickle.exit_code, 1);
    EXPECT_THAT(fickle["failure.message"], testing::HasSubstr("not deterministic"));
}

TEST_F(Attached, ABatchKeepsItsOtherResultsIfOneGameCannotStart) {
    folder.write("gold.txt", "10");
    ASSERT_EQ(rats("run gold.txt --ticks 5 --record c/bad.replay").exit_code, 0);
    edit("c/bad.replay", R"("text":"10")", R"("text":"ten")");
    const Ran batch = rats("batch c --json");
    EXPECT_EQ(batch.exit_code, 2);
    EXPECT_EQ(batch["error.code"] + ' ' + batch["error.file"], "cannot-start c/bad.replay");
    EXPECT_EQ(batch["results.1.status"], "passed");
}

TEST_F(Attached, ItsMemoryIsLimitedInABatch) {
    const Ran batch = rats("batch c --memory-limit 100M --json --max-pictures 0", "hoards");
    EXPECT_EQ(batch["results.0.status"], "out_of_memory");
    EXPECT_EQ(batch["results.0.failure.tick"], "100");
}

TEST_F(Attached, ANaNOrATwinIsABrokenInvariantThatNamesItsPath) {
    for (const auto& [fault, message] : {std::pair("nan", R"(rats\[[0-9]+\]\.x is NaN)"),
                                         {"twins", R"(rats\[[0-9]+\]\.id is used twice)"},
                                         {"debt check", "gold is negative"}}) {
        const Ran ran = rats("replay c/rats.replay --invariants --json", fault);
        EXPECT_EQ(ran["status"], "invariant") << fault;
        EXPECT_EQ(ran["failure.tick"], "100");
        EXPECT_THAT(ran["failure.message"], testing::MatchesRegex(message));
    }
    EXPECT_EQ(rats("run --script rats.script --record nan.replay --json", "nan")["status"], "invariant");
    EXPECT_EQ(rats("state nan.replay --at 100", "nan")["state.rats.0.x"], "NaN");
}

TEST_F(Attached, ABrokenProtocolKeepsEveryToolFromRunningAndIsQuoted) {
    for (const char* command : {"replay c/rats.replay", "batch c", "audit c/rats.replay", "fuzz -o found",
                                "shrink c/rats.replay -o small.replay"}) {
        const Ran ran = rats(std::string(command) + " --json", "no-ticks");
        EXPECT_EQ(ran.exit_code, 2) << command;
        EXPECT_EQ(ran["error.code"], "protocol") << command;
        EXPECT_THAT(ran.err,
                    testing::ContainsRegex(R"('ticks' is missing.*"op":"step".*"outcome": "running")"));
    }
    for (const auto& [fault, cause] : {std::pair("deep", "nested deeper than the limit"),
                                       {"huge", "longer than the limit of 64 MiB"},
                                       {"mute", "answered a later request first"}}) {
        const Ran ran = rats("replay c/rats.replay", fault);
        EXPECT_EQ(ran.exit_code, 2) << fault;
        EXPECT_THAT(ran.err, testing::HasSubstr(cause));
    }
}

TEST_F(Attached, OneThatCannotStartSaysWhy) {
    folder.write("bad.txt", "lots");
    folder.write("text.so", "not a library");
    for (const auto& [ran, cause] : {std::pair(redoubt("run --sim no-such-program"), "not found"),
                                     {redoubt("run --sim 'echo hello'"), "| hello"},
                                     {redoubt("run --sim missing.so"), "No such file"},
                                     {redoubt("run --sim text.so"), "text.so"},
                                     {library("run", "future"), "version 2"},
                                     {library("run", "keyless"), "without a key"},
                                     {library("run", "unclosed"), "did not end it"},
                                     {rats("run bad.txt"), "game/bad.txt holds no number"},
                                     {rats("run --timeout 2", "unflushed"), "must flush its output"}}) {
        EXPECT_EQ(ran.exit_code, 2) << cause;
        EXPECT_THAT(ran.err, testing::HasSubstr(cause));
    }
}

TEST_F(Attached, NoProcessAndNoFileOutlivesTheCommand) {
    folder.write("gold.txt", "10");
    ASSERT_EQ(rats("run gold.txt --script rats.script --record c/files.replay").exit_code, 0);
    const std::string survivors =
        "for p in $(cat daemon.pid); do kill -0 $p 2>/dev/null && echo $p; done; ls tmp";
    const auto start = [&](std::string_view arguments, std::string_view switches) {
        return fmt::format("mkdir -p tmp; TMPDIR=$PWD/tmp redoubt {} --sim {}", arguments, process(switches));
    };
    EXPECT_EQ(sh(start("batch c", "daemon reuse") + " >/dev/null; " + survivors).out, "");
    EXPECT_THAT(folder.read("daemon.pid"), testing::ContainsRegex("[0-9]\n[0-9]"));

    // After a kill, others clean up, which takes them a moment.
    EXPECT_EQ(
        sh(fmt::format(
               "rm daemon.pid; {0} & until ls tmp/*/*/game/gold.txt >/dev/null 2>&1; do sleep 0.05; done; "
               "kill -9 $!; for i in $(seq 400); do [ -z \"$({1})\" ] && break; sleep 0.05; done; {1}",
               start("replay c/files.replay --timeout 600", "daemon hangs"), survivors))
            .out,
        "");
}

TEST_F(Attached, AnEmbeddedFileCannotLeaveItsFolder) {
    folder.write("gold.txt", "10");
    ASSERT_EQ(rats("run gold.txt --ticks 5 --record good.replay").exit_code, 0);
    for (const std::string name : {"../x", "a/../../x", "/x", "", "."}) {
        folder.write("evil.replay", folder.read("good.replay"));
        edit("evil.replay", R"({"name":"gold.txt","text")", R"({"name":")" + name + R"(","text")");
        EXPECT_EQ(rats("replay evil.replay --json")["status"], "unreadable") << name;
        EXPECT_THAT(redoubt("info evil.replay --extract out/in").err,
                    testing::HasSubstr("outside the game's folder"));
    }
    EXPECT_NE(sh("ls out").exit_code, 0);
}

TEST_F(Attached, CheckPassesASoundAdapter) {
    const Ran process = rats("check --strict --json", "reuse save check events bot");
    EXPECT_EQ(process.exit_code, 0) << process.out;
    EXPECT_EQ(process["simulation.passed"], "10");
    EXPECT_EQ(library("check --strict --script rats.script").exit_code, 0);
}

struct Flaw {
    const char* switches;
    const char* code;
    const char* message;
};

class AttachedFlaw : public Attached, public testing::WithParamInterface<Flaw> {};

TEST_P(AttachedFlaw, IsNamedByCheck) {
    const Ran ran = rats("check --json", GetParam().switches);
    EXPECT_EQ(ran.exit_code, 1) << ran.err;
    EXPECT_EQ(ran["errors.0.code"], GetParam().code);
    EXPECT_THAT(ran["errors.0.message"], testing::HasSubstr(GetParam().message));
}

INSTANTIATE_TEST_SUITE_P(, AttachedFlaw,
                         testing::Values(Flaw{"no-ticks", "protocol", "'ticks' is missing"},
                                         Flaw{"clock", "nondeterministic", ".hp is"},
                                         Flaw{"per-step", "step-size", "gold is"},
                                         Flaw{"peeks", "side-effect", "'state' must only read"},
                                         Flaw{"bot meddles", "side-effect", "'bot' must not change the game"},
                                         Flaw{"reuse global", "bad-reuse", "'create' must reset"},
                                         Flaw{"save forgets-escaped", "bad-save", "loses a field"},
                                         Flaw{"save forgets-random", "bad-save", "goes on differently"}),
                         [](const auto& tested) { return std::to_string(tested.index); });

}  // namespace
}  // namespace redoubt::test
