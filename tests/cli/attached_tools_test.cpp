// Every tool on a game that is attached as a process or as a library.

#include "tests/cli/attached.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Attached, ALibraryAndAProcessHaveTheSameHashesWhichNeverChange) {
    const Ran as_process = rats("replay c/rats.replay --json");
    EXPECT_EQ(as_process["status"], "passed");
    EXPECT_EQ(as_process["checked"], "7");
    EXPECT_EQ(as_process["outcome"], "won");
    EXPECT_EQ(as_process["hash"], "16d2aa28dfdc9a40");
    EXPECT_EQ(library("replay c/rats.replay --json")["status"], "passed");
    EXPECT_EQ(library("state c/rats.replay --hashes").out, rats("state c/rats.replay --hashes").out);
}

TEST_F(Attached, NeitherOrderNorSpellingNorTheGamesOwnLogCounts) {
    EXPECT_EQ(rats("replay c/rats.replay", "shuffled chatty").exit_code, 0);
    EXPECT_THAT(rats("replay c/rats.replay -v", "chatty").err, HasSubstr("warning: no sound"));
    EXPECT_EQ(sh("REDOUBT_SIM=" + process() + " redoubt replay c/rats.replay").exit_code, 0);
}

TEST_F(Attached, AReplayOfOtherRulesIsUnsupportedAndNamesBoth) {
    for (const auto& [ran, ours] : {std::pair(rats("replay c/rats.replay --json", "revised"), "'rats-2'"),
                                    {redoubt("replay c/rats.replay --json"), "'village-1'"}}) {
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_EQ(ran["status"], "unsupported");
        EXPECT_THAT(ran["error.message"], testing::AllOf(HasSubstr("'rats-1'"), HasSubstr(ours)));
    }
    EXPECT_EQ(rats("replay c/rats.replay --rules current --update", "revised").exit_code, 0);
    EXPECT_EQ(rats("replay c/rats.replay", "revised").exit_code, 0);
}

TEST_F(Attached, ACommandCanEndTheGame) {
    folder.write("resign.script", "120 resign\n120 build 1\n");
    const Ran ran = rats("run --script resign.script --record resign.replay --json");
    EXPECT_EQ(ran["outcome"] + ' ' + ran["tick"] + ' ' + ran["unplayed"], "lost 120 1");
    EXPECT_EQ(rats("replay resign.replay").exit_code, 0);
    EXPECT_EQ(library("replay resign.replay").exit_code, 0);
    EXPECT_EQ(library("audit resign.replay").exit_code, 0);
    EXPECT_EQ(rats("run --script resign.script --ticks 120 --expect 'always outcome != lost'").exit_code, 1);
}

TEST_F(Attached, TimesFollowItsTickRate) {
    EXPECT_THAT(folder.read("c/rats.replay"), HasSubstr(R"({"tick":150,"do":"build 5"})"));
    EXPECT_EQ(rats("state c/rats.replay --at 0:04 -o s.json")["tick"], "120");
    EXPECT_THAT(redoubt("report s.json").out, HasSubstr("tick 120 (0:04)"));
    EXPECT_THAT(redoubt("info c/rats.replay").out, HasSubstr("won at tick 400 (0:13)"));
}

TEST_F(Attached, ItsStateIsShownWholeUnderAKeyOfItsOwn) {
    const Ran state = rats("state c/rats.replay --at 22");
    EXPECT_EQ(state["state.hash"], "mine");
    EXPECT_EQ(state["hash"].size(), 16U);
    EXPECT_EQ(state["state.rats.0.x"], "5.5");
    EXPECT_EQ(state["state.nest.rooms.0.1"], "2");
    EXPECT_THAT(state.out, HasSubstr("18446744073709551615"));
}

TEST_F(Attached, PathsReachEverythingAndATypoNeverPasses) {
    const auto judge = [&](const std::string& check) {
        return library("replay c/rats.replay --json --expect '" + check + "'");
    };
    for (const char* holds : {"5 rats[1].x == 1.25", "5 rats.count == 1", "5 key == 18446744073709551615",
                              "end boss.maxHp == 50.0", "0 nest.rooms[1][1] == 10", "0 nest.rooms.count == 2",
                              "end outcome == won", "0 state.hash == mine", "always tick <= 400"})
        EXPECT_EQ(judge(holds)["status"], "passed") << holds;
    for (const char* fails : {"5 key <= 18446744073709551614", "5 boss.maxHp != 50", "5 rats[9].hp != 1",
                              "0 ratz.count == 0", "5 rats[1].ph != 1", "always gold != 1O"})
        EXPECT_EQ(judge(fails)["status"], "expectation") << fails;
    EXPECT_EQ(judge("end outcome != lsot").exit_code, 2);
    EXPECT_THAT(judge("5 golf > 0")["failure.message"], HasSubstr("did you mean 'gold'?"));
}

TEST_F(Attached, ADesyncNamesItsSectionAndDiffItsTickAndField) {
    const Ran desync = rats("replay c/rats.replay --json", "drifts");
    EXPECT_EQ(desync["status"], "desync");
    EXPECT_EQ(desync["failure.tick"], "120");

    const Ran diff = library("diff c/rats.replay --json --against-sim " + process("drifts"));
    EXPECT_EQ(diff.exit_code, 1);
    EXPECT_EQ(diff["tick"], "100");
    EXPECT_EQ(diff["fields"], "1");
    EXPECT_THAT(diff["fields.0.path"], testing::MatchesRegex(R"(rats\[[0-9]+\]\.hp)"));
    EXPECT_EQ(library("diff c/rats.replay --against-sim " + process()).exit_code, 0);
    EXPECT_EQ(rats("diff c/rats.replay --json --against-sim " + process("debt"))["fields.1.path"],
              "nest.rooms[1][1]");
}

TEST_F(Attached, ShrinkKeepsWhatMakesTwoBuildsDiffer) {
    const Ran shrunk =
        library("shrink c/rats.replay -o small.replay --json --against-sim " + process("drifts reuse"));
    EXPECT_EQ(shrunk["after.commands"], "1");
    EXPECT_THAT(folder.read("small.replay"), HasSubstr("build 7"));
    EXPECT_EQ(sh(shrunk["rerun"]).exit_code, 1);
}

TEST_F(Attached, ABatchIsShardedAndItsFailuresCanBeRunAgain) {
    ASSERT_EQ(library("run --seed 6 --record c/idle.replay").exit_code, 0);
    EXPECT_EQ(rats("batch c --shard 1/2 -o 1.json", "drifts").exit_code +
                  rats("batch c --shard 2/2 -o 2.json", "drifts").exit_code,
              1);
    const Ran merged = redoubt("report 1.json 2.json --json");
    EXPECT_EQ(merged["results.0.status"], "passed");
    EXPECT_EQ(merged["results.1.status"], "desync");
    EXPECT_EQ(sh(merged["results.1.rerun"] + " --json")["status"], "desync");
}

TEST_F(Attached, TheConsoleRewindsWithOrWithoutSave) {
    folder.write("moves",
                 "goto 10s\nback 7s\nbuild 2\napply sell 2\nexpect traps.count == 1\nbreak on hit\nrun\n"
                 "print nest.depth\nprint rats\nsave branch.replay\n");
    for (const char* abilities : {"events", "events save reuse"}) {
        const Ran console = rats("debug c/rats.replay < moves", abilities);
        EXPECT_EQ(console.exit_code, 0) << console.out << console.err;
        EXPECT_THAT(console.out, HasSubstr("tick 90 (0:03)"));
        EXPECT_THAT(console.out, HasSubstr("hit, target"));
        EXPECT_THAT(console.out, HasSubstr("nest.depth = 0.1"));
        EXPECT_EQ(rats("replay branch.replay").exit_code, 0);
    }
    EXPECT_THAT(rats("debug c/rats.replay < moves").out + rats("debug c/rats.replay < moves").err,
                HasSubstr("list 'events' in 'can'"));
}

TEST_F(Attached, ASavedGameGoesOnAsThePlayWould) {
    EXPECT_THAT(rats("state c/rats.replay --at 90 --save a.save").err, HasSubstr("list 'save' in 'can'"));
    ASSERT_EQ(rats("state c/rats.replay --at 90 --save a.save", "save").exit_code, 0);
    EXPECT_EQ(rats("run --load a.save --script rats.script --record b.replay --json", "save")["hash"],
              rats("replay c/rats.replay --json")["hash"]);
    EXPECT_EQ(rats("replay b.replay", "save").exit_code, 0);
    EXPECT_EQ(rats("run --load a.save", "save forgets-gold").exit_code, 2);
    EXPECT_THAT(rats("state c/rats.replay --at 90 --save b.save", "save forgets-gold").out,
                HasSubstr("another state"));
    EXPECT_NE(sh("ls b.save").exit_code, 0);

    ASSERT_EQ(redoubt("info b.replay --extract out").exit_code, 0);
    EXPECT_EQ(rats("run --load out/start.save --script out/play.script", "save").exit_code, 0);
}

TEST_F(Attached, AuditSkipsWhatItCannotTryAndFindsWhatASaveLoses) {
    const Ran plain = library("audit c/rats.replay --json");
    EXPECT_EQ(plain.exit_code, 0) << plain.out;
    EXPECT_EQ(plain["ways.1.name"] + ' ' + plain["ways.1.status"], "save skipped");
    EXPECT_EQ(plain["ways.9.name"] + ' ' + plain["ways.9.status"], "process passed");

    EXPECT_EQ(rats("audit c/rats.replay --way save,rollback", "save reuse").exit_code, 0);
    EXPECT_EQ(rats("audit c/rats.replay --way save --json", "save reuse forgets-random")["ways.1.status"],
              "desync");
    EXPECT_EQ(rats("audit c/rats.replay --way twice --json", "reuse global")["ways.1.status"], "desync");
}

TEST_F(Attached, FuzzNamesLivingEntitiesAndShrinksWhatItFinds) {
    const Ran found = rats("fuzz --runs 12 --ticks 200 -o found --json", "reuse bad-sale");
    EXPECT_EQ(found.exit_code, 1) << found.err;
    EXPECT_EQ(found["findings"], "1");
    // A purchase that only uses up an id cannot be taken out, since the sale names its trap by that.
    EXPECT_THAT(found["findings.0.script"], testing::AnyOf("2", "3")) << found.out;
    EXPECT_THAT(sh(found["findings.0.rerun"]).out, HasSubstr("ValueError: cannot sell"));

    EXPECT_EQ(rats("fuzz --runs 3 --ticks 200 -o none", "reuse check").exit_code, 0);
    EXPECT_THAT(rats("fuzz -o none", "secretive").err, HasSubstr("list its 'commands'"));
}

TEST_F(Attached, BalancePlaysItsOwnBots) {
    const Ran ran = rats("balance --runs 4 -o b.json --json", "reuse bot");
    EXPECT_EQ(ran["bots.0.win_rate"], "0");
    EXPECT_EQ(ran["bots.1.win_rate"], "1");
    EXPECT_EQ(library("replay b-win.replay --json")["outcome"], "won");
    EXPECT_EQ(sh(ran["typical_win.rerun"] + " --json")["outcome"], "won");
    EXPECT_THAT(rats("balance").err, HasSubstr("list 'bot' in 'can'"));
}

TEST_F(Attached, ARecordingEmbedsTheGamesFilesButNoSecrets) {
    folder.write("level/gold.txt", "40\n");
    folder.write("level/art/rat.bin", std::string("\x89\0\xff", 3));
    folder.write("level/.env", "TOKEN=hush");
    ASSERT_EQ(rats("run level --ticks 5 --record level/own.replay").exit_code, 0);
    ASSERT_EQ(rats("run level --ticks 5 --record folder.replay").exit_code, 0);
    ASSERT_EQ(rats("run level/gold.txt --ticks 5 --record file.replay").exit_code, 0);
    EXPECT_THAT(folder.read("folder.replay"),
                Not(testing::AnyOf(HasSubstr("hush"), HasSubstr("own.replay"))));

    folder.write("level/gold.txt", "7\n");
    EXPECT_EQ(rats("state folder.replay")["state.gold"], "40");
    EXPECT_EQ(rats("state file.replay")["state.gold"], "40");
    EXPECT_EQ(rats("replay folder.replay --game level --json")["changed.0"], "files");
    ASSERT_EQ(redoubt("info folder.replay --extract out").exit_code, 0);
    EXPECT_EQ(folder.read("out/game/art/rat.bin"), folder.read("level/art/rat.bin"));
    EXPECT_EQ(rats("run level --set gold=3").exit_code, 2);

    ASSERT_EQ(sh("ln -s . level/loop").exit_code, 0);
    ASSERT_EQ(rats("run level --ticks 5 --record loop.replay").exit_code, 0);
    EXPECT_THAT(folder.read("loop.replay"), Not(HasSubstr("loop/")));
    ASSERT_EQ(sh("ln -s ../rats.script level/secret").exit_code, 0);
    EXPECT_THAT(rats("run level").err, HasSubstr("leads out of the game's folder"));
}

TEST_F(Attached, AGameTooLargeToEmbedPlaysButIsNotRecorded) {
    folder.write("level/gold.txt", "40");
    ASSERT_EQ(sh("truncate -s 17M level/music.ogg").exit_code, 0);
    EXPECT_EQ(rats("state level --at 0")["state.gold"], "40");
    const Ran refused = rats("run level --record big.replay");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("'files'"));
    EXPECT_EQ(rats("run level --record big.replay", "picky").exit_code, 0);
    EXPECT_THAT(folder.read("big.replay"), Not(HasSubstr("music")));
}

}  // namespace
}  // namespace redoubt::test
