#include <fmt/format.h>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

/// Nothing passes that was not checked.
class Verdicts : public Program {
protected:
    Verdicts() {
        folder.write("play.script", "0 place archer 2 0\n1s place archer 4 2\n");
        redoubt("run lane --script play.script --set rules.home_hp=1 --record a.replay");
    }

    /// Spoils the recorded hash of the enemies at one checkpoint.
    void desync_at(int tick) const {
        sh(fmt::format(
            R"sh(sed -i -E '/"tick":{},"hashes"/s/("enemies|"creeps)(":")[0-9a-f]+/\1\20123456789abcdef/' a.replay)sh",
            tick));
    }

    std::string status(const std::string& arguments) const {
        return redoubt("replay --json " + arguments)["status"];
    }

    Ran batch(const std::string& more = "") const {
        return redoubt("batch a.replay --json --known-failures known.txt " + more);
    }
    void save_known(const std::string& more = "") const {
        redoubt("batch a.replay --save-known-failures known.txt " + more);
    }
};

TEST_F(Verdicts, AnOverrideThatChangesNoPlayKeepsTheHashes) {
    desync_at(120);
    sh("cp -r lane painted; sed -i '1s/^0,/3,/' painted/map.csv");
    for (const std::string same :
         {"--rules current", "--set enemy.slime.hp=50", "--level lane/level.json",
          "--game painted --set rules.home_hp=1", "--set basic.window_title=Other"}) {
        EXPECT_EQ(status("a.replay " + same), "desync") << same;
        EXPECT_EQ(redoubt("batch a.replay " + same).exit_code, 1) << same;
    }
    EXPECT_EQ(status("a.replay --set enemy.slime.hp=49"), "passed");
}

TEST_F(Verdicts, AnUpdateEmbedsAChangeOfLooks) {
    EXPECT_EQ(redoubt("replay a.replay --update --set basic.window_title=Other --json")["updated"], "true");
    EXPECT_THAT(folder.read("a.replay"), HasSubstr("Other"));
}

TEST_F(Verdicts, AChangedOutcomeFailsUnlessItIsAllowed) {
    const std::string harder = " a.replay --json --set enemy.slime.hp=9999";
    for (const std::string command : {"replay", "batch"}) {
        const Ran failed = redoubt(command + harder);
        EXPECT_EQ(failed.exit_code, 1) << command;
        EXPECT_EQ(failed["overrides.1"], "enemy.slime.hp=9999") << command;
        EXPECT_EQ(redoubt(command + harder + " --allow-changed-outcome").exit_code, 0) << command;
    }
    for (const std::string command : {"memory", "profile --runs 1"}) {
        EXPECT_EQ(redoubt(command + harder)["plays.0.status"], "expectation") << command;
        EXPECT_EQ(redoubt(command + harder).exit_code, 1) << command;
        EXPECT_EQ(redoubt(command + harder + " --allow-changed-outcome").exit_code, 0) << command;
    }
    const Ran allowed = redoubt("replay --allow-changed-outcome" + harder);
    EXPECT_EQ(allowed["previous.outcome"] + " " + allowed["outcome"] + " " + allowed["changed.0"],
              "won lost config");
}

TEST_F(Verdicts, AnEditedOutcomeIsReportedAsItStands) {
    sh(R"(sed -i '$s/"won"/"drawn"/' a.replay)");
    EXPECT_EQ(redoubt("replay a.replay --json --set enemy.slime.hp=49")["previous.outcome"], "drawn");
}

TEST_F(Verdicts, ACutOffFileStaysTruncatedUnderAnOverride) {
    sh("head -n 8 a.replay >cut.replay");
    for (const std::string more :
         {"", "--allow-changed-outcome", "--allow-truncated --expect 'always coins >= 0'"})
        EXPECT_EQ(status("cut.replay --set enemy.slime.speed=36 " + more), "truncated") << more;
    EXPECT_EQ(status("cut.replay --allow-truncated"), "passed");
    EXPECT_EQ(redoubt("memory cut.replay --json")["plays.0.status"], "truncated");
}

TEST_F(Verdicts, AnotherMapIsNotSwappedIn) {
    const std::string recorded = folder.read("a.replay");
    sh(R"(sed -i '1s/^0,/0\\1,/' lane/map.csv)");
    for (const std::string words : {"replay a.replay --game lane", "replay a.replay --game meadow --update",
                                    "batch a.replay --game lane", "state a.replay --game lane"})
        EXPECT_EQ(redoubt(words + " --json")["error.code"], "bad-override") << words;
    EXPECT_EQ(folder.read("a.replay"), recorded);
    EXPECT_EQ(redoubt("replay a.replay --json --game lane --map lane/map.csv")["changed.0"], "map");
}

TEST_F(Verdicts, AFileWithNothingToCheckDoesNotPass) {
    sh("head -n 1 a.replay >header.replay; head -n 2 a.replay >command.replay");
    redoubt("state a.replay --at 5 --save s.save");
    const std::string header = folder.read("header.replay");
    for (const std::string words :
         {"header.replay --allow-truncated", "header.replay --bisect", "header.replay --update",
          "header.replay --allow-truncated --expect 'always coins > 0'", "command.replay --allow-truncated",
          "s.save --allow-truncated"})
        EXPECT_EQ(status(words), "truncated") << words;
    EXPECT_EQ(folder.read("header.replay"), header);
    EXPECT_EQ(redoubt("check header.replay").exit_code, 1);
    for (const std::string command :
         {"memory", "profile", "audit", "state", "diff header.replay", "debug </dev/null"})
        EXPECT_EQ(redoubt(command + " header.replay --json")["error.code"], "bad-replay") << command;
}

TEST_F(Verdicts, AFlagWithNoEffectIsAUsageError) {
    redoubt("state a.replay --at 5 --save s.save");
    for (const std::string words :
         {"diff a.replay a.replay --expect 'always coins < 0'", "diff a.replay a.replay --timeout 5",
          "diff a.replay a.replay --overlay ids", "run lane --meta a=b", "run lane --rules current",
          "check a.replay --set enemy.slime.hp=3", "replay a.replay --fail-on outcome",
          "run lane --checkpoint-every 5", "run --load s.save --seed 9",
          "replay a.replay --allow-changed-outcome", "batch a.replay --slurm-poll 3",
          "shrink a.replay -o b.replay --against redoubt --expect '1 coins < 0'",
          "video lane -o v.gif --quality 9", "bench sim --play lane --expect 'always coins < 0'"})
        EXPECT_EQ(redoubt(words + " --json")["error.code"], "usage") << words;
    EXPECT_EQ(redoubt("batch a.replay --max-pictures 3").exit_code, 2);
}

TEST_F(Verdicts, AnExpectationThatIsNeverJudgedDoesNotPass) {
    redoubt("state a.replay --at 100 --save s.save");
    folder.write("early.script", "10 expect coins == 70\n");
    EXPECT_EQ(redoubt("run --load s.save --script early.script --ticks 101 --json")["status"], "expectation");
    sh("head -n 6 a.replay >cut.replay; echo 'expect 6 coins > 0' >typed.txt");
    for (const std::string words :
         {"state lane --at 5 --expect '6 coins > 0'", "state lane --at 5 --expect 'end coins > 0'",

          "debug lane <typed.txt", "memory cut.replay --expect 'end coins > 0'",
          "debug lane --expect '6 coins > 0' </dev/null"})
        EXPECT_EQ(redoubt(words).exit_code, 2) << words;
    EXPECT_EQ(redoubt("state lane --at 5 --expect '5 coins > 0' --expect 'always coins > 0'").exit_code, 0);
}

TEST_F(Verdicts, GamesThatStalledMeetNoRequirementThatTheyCouldBreak) {
    const std::string stalling = "balance lane --runs 2 --bot idle --ticks 10 --require ";
    for (const char* unsure : {"'idle.losses == 0'", "'idle.win_rate <= 0.1'"})
        EXPECT_EQ(redoubt(stalling + unsure).exit_code, 1) << unsure;
    EXPECT_EQ(redoubt(stalling + "'idle.stalled == 2' --require 'idle.wins <= 2'").exit_code, 0);
}

TEST_F(Verdicts, CommandsThatThePlayNeverReachedAreCounted) {
    folder.write("late.script", "0 flash\n5 flash\n9:00 flash\n");
    EXPECT_EQ(redoubt("run lane --script late.script --json")["unplayed"], "1");
    EXPECT_EQ(redoubt("run lane --script late.script --ticks 4 --json")["unplayed"], "2");
    record();
    const std::string early = " --set enemy.slime.speed=36 --set rules.home_hp=1";
    EXPECT_EQ(redoubt("batch win.replay a.replay --json" + early)["unplayed"], "4");
    redoubt("replay win.replay --update" + early);
    EXPECT_EQ(redoubt("replay win.replay --json")["unplayed"], "4");
}

TEST_F(Verdicts, AKnownExpectationExcusesNoOther) {
    redoubt("run lane --ticks 60 --record a.replay --expect '10 coins == 1' --expect '20 coins == 100'");
    save_known();
    EXPECT_EQ(batch().exit_code, 0);
    edit("a.replay", "coins == 100", "coins == 5000");
    EXPECT_EQ(batch()["results.0.failure.expectation"], "20 expect coins == 5000");
    EXPECT_EQ(batch().exit_code, 1);

    const std::string saved = folder.read("known.txt");
    for (const char* vague : {"expectation", "expectation: expected coins == N, but it is N"}) {
        folder.write("known.txt", fmt::format("a.replay | {}\n", vague));
        EXPECT_EQ(batch().exit_code, 1) << vague;
    }
    edit("a.replay", "10 expect coins == 1", "10 expect coins == 100");
    for (const std::string& list :
         {saved, std::string("a.replay | expectation: expected coins == 1, but it is 100\n")}) {
        folder.write("known.txt", list);
        EXPECT_EQ(batch().exit_code, 1) << "the known one is fixed, and another fails: " << list;
    }
}

TEST_F(Verdicts, AKnownDesyncExcusesNoOther) {
    desync_at(120);
    save_known();
    const std::string open_bug = folder.read("a.replay");
    EXPECT_EQ(batch().exit_code, 0);
    for (const int tick : {60, 240}) {
        folder.write("a.replay", open_bug);
        desync_at(tick);
        EXPECT_EQ(batch()["failed"], "1") << tick;
        EXPECT_EQ(batch()["results.0.failure.tick"], std::to_string(tick));
    }
}

TEST_F(Verdicts, AKnownCrashHidesNothingBeforeIt) {
    record_toy("a.replay");
    sh("REDOUBT_FAULT=segv redoubt-toy batch a.replay --save-known-failures known.txt");
    const std::string faulty =
        "REDOUBT_FAULT=segv redoubt-toy batch a.replay --known-failures known.txt --json";
    EXPECT_EQ(sh(faulty).exit_code, 0);
    desync_at(60);
    const Ran ran = sh(faulty);
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran["results.0.status"] + " " + ran["results.0.other_failures.0.status"], "desync crash");
}

TEST_F(Verdicts, ARunThatDidNotLookTakesNothingOffTheList) {
    desync_at(120);
    save_known();
    folder.write("known.txt", folder.read("known.txt") + "a.replay | invariant\n");
    const std::string list = folder.read("known.txt");
    EXPECT_EQ(batch("--set rules.coin_value=11")["fixed"], "0");
    save_known("--set rules.coin_value=11");
    save_known();
    sh("cp a.replay whole; head -n 4 whole >a.replay");
    save_known("--allow-truncated");
    sh("mv whole a.replay");
    EXPECT_EQ(folder.read("known.txt"), list);

    redoubt("replay a.replay --update");
    EXPECT_EQ(batch("--invariants")["fixed"], "1");
    save_known("--invariants");
    EXPECT_THAT(folder.read("known.txt"), testing::Not(HasSubstr("a.replay")));
}

TEST_F(Verdicts, AChangedGameFixesNoKnownExpectation) {
    redoubt("run lane --ticks 60 --record a.replay --expect '10 coins == 500'");
    save_known();
    const Ran ran = batch("--set rules.start_coins=500 --junit j.xml");
    EXPECT_EQ(ran["passed"] + ran["fixed"], "10");
    EXPECT_THAT(folder.read("j.xml"), HasSubstr("--set rules.start_coins=500"));
}

TEST_F(Verdicts, AnUpdateLeavesAKnownFailureAlone) {
    desync_at(120);
    save_known();
    const std::string open_bug = folder.read("a.replay");
    EXPECT_EQ(batch("--update")["known_failures"], "1");
    save_known("--update");
    EXPECT_EQ(batch("--update --set rules.coin_value=11")["updated"], "0");
    EXPECT_EQ(folder.read("a.replay"), open_bug);
}

TEST_F(Verdicts, ARerunCommandWorksInShForAnyName) {
    desync_at(120);
    sh(R"sh(mkdir c; for name in "$(printf 'a\nb\377')" "[[ATTACHMENT|x]] it's" '##[x'; do cp a.replay "c/$name.replay"; done)sh");
    const Ran ran = redoubt("batch c --json --junit j.xml --max-pictures 0");
    for (int i = 0; i < 3; ++i) EXPECT_EQ(sh(ran[fmt::format("results.{}.rerun", i)]).exit_code, 1) << i;
    EXPECT_THAT(folder.read("j.xml"), testing::Not(HasSubstr("[[ATTACHMENT")));
}

}  // namespace
}  // namespace redoubt::test
