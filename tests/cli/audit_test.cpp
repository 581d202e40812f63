#include <string>

#include "core/memory/poison.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

class Audit : public Program {
protected:
    Ran audit(const std::string& fault, const std::string& flags) const {
        return sh("REDOUBT_FAULT=" + fault + " redoubt-faulty audit lane --script win.script --json " +
                  flags);
    }
};

TEST_F(Audit, OurGamesPassInEveryWay) {
    for (const std::string game : {"meadow", "crossroads", "frontier"}) {
        const Ran ran = redoubt("audit " + game + " --bot greedy --ticks 12s");
        EXPECT_EQ(ran.exit_code, 0) << ran.out << ran.err;
        for (const char* way :
             {"save", "drawing", "rollback", "profiling", "model", "locale", "process", "twice"})
            EXPECT_THAT(ran.out, testing::ContainsRegex(std::string(way) + " +passed"));
    }
}

TEST_F(Audit, HelpNamesEveryWay) {
    const Ran ran = redoubt("audit lane --ticks 1 --json");
    const std::string help = redoubt("audit --help").out;
    const int ways = std::stoi(ran["ways"]);
    ASSERT_GT(ways, 1);
    // The first is the ordinary play, which cannot be left out.
    for (int way = 1; way < ways; ++way)
        EXPECT_THAT(help, HasSubstr(ran["ways." + std::to_string(way) + ".name"]));
}

TEST_F(Audit, NamesTheWayTickAndFieldOfEachPlantedBug) {
    struct Case {
        std::string fault, way, tick, path, a, b;
    };
    for (const Case& c : {Case{"uninitialised", "memory", "61", "bullets[4].damage", "10", "175"},
                          Case{"locale", "locale", "61", "bullets[4].damage", "10", "0"},
                          Case{"unsaved", "save", "120", "hero.move_x", "-1", "0"},
                          Case{"damage", "model", "76", "enemies[3].hp", "39", "40"},
                          Case{"blip", "model", "100", "hero.mana_spent_at", "1", "0"},
                          Case{"static", "twice", "100", "hero.mana_spent_at", "0", "1"},
                          Case{"static", "rollback", "100", "hero.mana_spent_at", "0", "1"},
                          Case{"watched", "drawing", "100", "hero.mana_spent_at", "0", "1"}}) {
        SCOPED_TRACE(c.fault + " by " + c.way);
        const Ran ran = audit(c.fault, "--way " + c.way);
        if (memory::kPoisons && c.way == "memory") {
            EXPECT_THAT(ran["error.message"], HasSubstr("cannot be filled"));
            continue;
        }
        EXPECT_EQ(ran.exit_code, 1);
        EXPECT_EQ(ran["ways.1.name"], c.way);
        EXPECT_EQ(ran["ways.1.failure.tick"], c.tick);
        EXPECT_EQ(ran["ways.1.failure.fields"], "1");
        EXPECT_EQ(ran["ways.1.failure.fields.0.path"], c.path);
        EXPECT_EQ(ran["ways.1.failure.fields.0.a"], c.a);
        EXPECT_EQ(ran["ways.1.failure.fields.0.b"], c.b);
    }
}

TEST_F(Audit, FindsADependenceOnTheProcessAndAWrongPixel) {
    const Ran process = audit("parent", "--way twice,process");
    EXPECT_EQ(process["ways.1.failure.tick"], "100");
    EXPECT_EQ(process["ways.1.failure.fields.0.path"], "random_low");
    EXPECT_EQ(process["ways.2.status"], "passed");
    EXPECT_THAT(audit("remainder", "--way vectors")["ways.1.failure.message"],
                HasSubstr("differs between scalar and wide"));
}

TEST_F(Audit, AFailureOfTheOrdinaryPlayIsAFindingAndSkipsTheWays) {
    for (const auto& [fault, status] :
         {std::pair{"coin", "invariant"}, {"segv", "crash"}, {"hang", "timeout"}}) {
        const Ran ran = audit(fault, status == std::string("timeout") ? "--timeout 1" : "");
        EXPECT_EQ(ran.exit_code, 1) << fault;
        EXPECT_EQ(ran["ways.0.status"], status);
        EXPECT_EQ(ran["ways.0.failure.tick"], "100");
        EXPECT_EQ(ran["ways.1.status"], "skipped");
    }
    EXPECT_THAT(audit("", "--way rolback").err, HasSubstr("did you mean 'rollback'"));
}

class Diff : public Program {
protected:
    Ran against(const std::string& fault, const std::string& flags = "") const {
        return sh("REDOUBT_FAULT=" + fault +
                  " redoubt diff lane --script win.script --against redoubt-faulty --json " + flags);
    }
};

TEST_F(Diff, NamesTheFieldsAndTheCommandsOfTwoReplays) {
    record();
    EXPECT_EQ(redoubt("diff win.replay win.replay --json")["tick"], "null");
    edit("win.script", "move -1 0", "move 1 0");
    redoubt("run lane --script win.script --seed 5 --record other.replay");
    const Ran ran = redoubt("diff win.replay other.replay -o both.png");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, HasSubstr("they part at tick 120 (0:02)\n  hero.move_x: -1 against 1\n"));
    EXPECT_THAT(ran.out, HasSubstr("  B: tick 120 (0:02) move 1 0\n"));
    EXPECT_THAT(folder.read("both.png"), HasSubstr("PNG"));
}

TEST_F(Diff, ComparesPlaysOfOtherLengthsAndStarts) {
    record();
    redoubt("run lane --script win.script --seed 5 --ticks 50 --record short.replay");
    redoubt("state win.replay --at 60 --save middle.save");
    const Ran shorter = redoubt("diff short.replay win.replay --json");
    EXPECT_EQ(shorter["status"], "truncated");
    EXPECT_EQ(shorter["tick"], "51");
    const Ran later = redoubt("diff win.replay middle.save --json");
    EXPECT_EQ(later["from"], "60");
    EXPECT_EQ(later["tick"], "120");
    EXPECT_EQ(redoubt("diff short.replay middle.save").exit_code, 2);
}

TEST_F(Diff, FindsWhereAnotherBuildPartsEvenIfItComesBack) {
    EXPECT_EQ(against("", "--set tower.archer.damage=20").exit_code, 0);
    const Ran damage = against("damage");
    EXPECT_EQ(damage.exit_code, 1);
    EXPECT_EQ(damage["tick"], "76");
    EXPECT_EQ(damage["fields"], "1");
    EXPECT_EQ(damage["fields.0.path"], "enemies[3].hp");
    EXPECT_EQ(damage["fields.0.a"], "40");
    EXPECT_EQ(damage["fields.0.b"], "39");
    EXPECT_EQ(against("blip")["tick"], "100");
    EXPECT_EQ(against("miscount")["fields.0.path"], "kills");
}

TEST_F(Diff, SaysWhatIsWrongWithTheOtherBuild) {
    const Ran crashed = against("segv");
    EXPECT_EQ(crashed["status"], "crash");
    EXPECT_EQ(crashed["tick"], "100");
    EXPECT_THAT(against("hang", "--timeout 0.5")["error.message"], HasSubstr("did not finish in time"));
    EXPECT_THAT(against("kill")["error.message"], HasSubstr("killed by signal 9"));
    EXPECT_THAT(redoubt("diff lane --against true").err, HasSubstr("did not answer"));
    EXPECT_THAT(redoubt("diff lane --against ./absent").err, HasSubstr("cannot run"));
    EXPECT_EQ(redoubt("diff lane").exit_code, 2);
}

class Desyncs : public Program {};

TEST_F(Desyncs, ADesyncThatIsGoneByTheNextSnapshotIsExplainedByALaterOne) {
    redoubt("run meadow --bot greedy --seed 7 --ticks 1:30 --record bug.replay");
    const Ran ran = sh("REDOUBT_FAULT=damage redoubt-faulty replay bug.replay --json");
    EXPECT_EQ(ran["failure.tick"], "2100");
    EXPECT_GT(std::stoi(ran["failure.fields_tick"]), 2400);
    EXPECT_THAT(ran["failure.fields.0.path"], HasSubstr("enemies["));
}

TEST_F(Desyncs, DiffAndAuditSayWhenARecordingIsNotOfThisBuild) {
    record();
    sh("REDOUBT_FAULT=coin redoubt-faulty run lane --script win.script --seed 5 --record other.replay");
    EXPECT_THAT(redoubt("diff win.replay other.replay").err, HasSubstr("recorded hashes differ at tick 120"));
    EXPECT_THAT(redoubt("audit other.replay --way twice").err, HasSubstr("desync at tick 120"));
    EXPECT_EQ(redoubt("audit win.replay --way twice --expect 'always coins < 0'").exit_code, 1);
}

}  // namespace
}  // namespace redoubt::test
