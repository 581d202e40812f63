#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class FieldLog : public Program {
protected:
    /// Writes field.replay with these lines after its header, and returns its text.
    std::string write(const std::string& lines) const {
        const std::string text = R"({"format":"redoubt-replay","version":1,"rules":"village-1","seed":5})"
                                 "\n" +
                                 lines + '\n';
        folder.write("field.replay", text);
        return text;
    }

    Ran replay(const std::string& flags = "") const { return redoubt("replay field.replay --json " + flags); }

    const std::string good = R"({"tick":10,"state":{"towers":[]}}
{"tick":10,"do":"place archer 4 2"}
Built a "tower"
{"tick":10,"state":{"towers":[{"id":1,"kind":"archer"}]}}
{"tick":64,"state":{"hero":{"x":4.000001,"y":1.5},"upgrades[archer].level":0}}
{"tick":100,"end":{}})";
    const std::string bad = R"({"tick":45,"state":{"hero.mana":3}}
{"tick":100,"end":{}})";
};

TEST_F(FieldLog, IsComparedOnTheGameThatIsNamed) {
    write(good);
    EXPECT_THAT(replay()["error.message"], HasSubstr("--game"));
    const Ran ran = replay("--game lane");
    EXPECT_EQ(ran["status"], "passed") << ran.out;
    EXPECT_EQ(ran["checked"], "3");
    EXPECT_EQ(ran["game"], "lane");
    EXPECT_EQ(ran["changed"], "missing");
    edit("field.replay", "4.000001", "4.001");
    EXPECT_EQ(replay("--game lane --set enemy.slime.hp=90")["failure.fields.0.path"], "hero.x");
    EXPECT_THAT(redoubt("replay field.replay --game lane").out,
                HasSubstr("fields that differ in the state line of tick 64"));
}

TEST_F(FieldLog, WithNothingToCompareFailsUntilItIsUpdated) {
    write("{\"tick\":10,\"do\":\"flash\"}\n{\"tick\":20,\"state\":{}}\n{\"tick\":100,\"end\":{}}");
    for (const char* command : {"replay", "replay --allow-truncated", "batch"}) {
        const Ran ran = redoubt(command + std::string(" field.replay --game lane"));
        EXPECT_EQ(ran.exit_code, 1) << command;
        EXPECT_THAT(ran.out, HasSubstr("replay --update")) << command;
    }
    EXPECT_EQ(redoubt("check field.replay --json")["warnings.0.code"], "truncated-replay");
    EXPECT_EQ(replay("--game lane --expect 'end kills == 0'")["status"], "passed");
    EXPECT_EQ(replay("--game lane --update")["updated"], "true");
    EXPECT_EQ(replay()["status"], "passed");
    EXPECT_EQ(replay()["checked"], "2");
}

TEST_F(FieldLog, OnAChangedGameHasOnlyItsOutcomeToCompare) {
    write(good);
    replay("--game lane --update");
    const std::string updated = folder.read("field.replay");
    folder.write("field.replay", updated.substr(0, updated.find('\n') + 1) + good);
    edit("field.replay", R"("checkpoint_every":60,)", "");
    EXPECT_EQ(replay()["status"], "passed");
    EXPECT_THAT(replay("--set enemy.slime.hp=90")["failure.message"], HasSubstr("nothing to compare"));
    edit("field.replay", R"("end":{})", R"("end":{"outcome":"running"})");
    EXPECT_EQ(replay("--set enemy.slime.hp=90")["status"], "passed");
}

TEST_F(FieldLog, UpdateKeepsStateLinesInTheirPlacesAndTheGamesOutput) {
    write(good);
    EXPECT_EQ(replay("--game lane --update")["updated"], "true");
    EXPECT_THAT(folder.read("field.replay"), AllOf(HasSubstr(R"({"log":"Built a \"tower\""})"),
                                                   HasSubstr(good.substr(0, good.find("Built")))));
    EXPECT_EQ(replay()["status"], "passed");
    EXPECT_EQ(replay()["checked"], "5");
    EXPECT_EQ(replay("--update")["updated"], "false");

    const std::string updated = folder.read("field.replay");
    EXPECT_EQ(replay("--update --set tower.archer.cost=9999")["status"], "desync");
    EXPECT_EQ(folder.read("field.replay"), updated);
    edit("field.replay", "4.000001", "9");
    EXPECT_EQ(replay("--update")["status"], "desync");
}

TEST_F(FieldLog, UpdateHidesNoMismatch) {
    for (const std::string& lines : {bad, std::string(R"({"tick":100,"end":{"outcome":"lost"}})")}) {
        const std::string text = write(lines);
        const Ran ran = replay("--game lane --update");
        EXPECT_EQ(ran["status"], "desync");
        EXPECT_THAT(ran.err, HasSubstr("not updated"));
        EXPECT_EQ(folder.read("field.replay"), text);
    }
}

TEST_F(FieldLog, CutOffByACrashIsTruncated) {
    write(good.substr(0, good.rfind("nd\"")));
    EXPECT_EQ(replay("--game lane")["status"], "truncated");
    EXPECT_EQ(replay("--game lane --allow-truncated")["status"], "passed");
    EXPECT_EQ(replay("--game lane --update")["updated"], "true");
    EXPECT_EQ(replay()["status"], "passed");
}

TEST_F(FieldLog, IsDescribedAndCheckedWithNoGame) {
    write(good);
    const Ran info = redoubt("info field.replay --json");
    EXPECT_EQ(info["files.0.commands"], "1");
    EXPECT_EQ(info["files.0.state_lines"], "3");
    EXPECT_EQ(info["files.0.outcome"], "missing");
    EXPECT_EQ(redoubt("check field.replay --game lane").exit_code, 0);
    edit("field.replay", "place archer", "place orcher");
    EXPECT_EQ(redoubt("check field.replay").exit_code, 0);
    EXPECT_EQ(redoubt("check field.replay --game lane --json")["errors.0.line"], "3");
}

TEST_F(FieldLog, WorksWithTheOtherTools) {
    write(bad);
    const auto run = [&](const std::string& command) {
        return redoubt(command + " field.replay --game lane");
    };
    EXPECT_EQ(run("state --at failure")["tick"], "45");
    EXPECT_EQ(run("shot -o at.png").exit_code, 0);
    EXPECT_EQ(run("diff field.replay").exit_code, 0);
    EXPECT_EQ(run("audit --way process").exit_code, 0);
    EXPECT_EQ(run("batch --shard 1/1 --json")["results.0.failure.fields.0.path"], "hero.mana");
    EXPECT_THAT(sh("echo 'step 46' | redoubt debug field.replay --game lane").out,
                HasSubstr("hero.mana = 3"));
    EXPECT_THAT(run("shrink -o small.replay").err, HasSubstr("--expect a rule"));
    run("shrink -o small.replay --expect 'always tick < 9'");
    EXPECT_EQ(redoubt("replay small.replay --json")["failure.tick"], "9");
}

}  // namespace
}  // namespace redoubt::test
