#include <algorithm>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Has win.replay, of the game in lane/, and the game in crowd/, whose level asks for more enemies than we
/// read.
struct UnreadKeys : Program {
    UnreadKeys() {
        record();
        sh("cp -r lane crowd");
        edit("crowd/level.json", R"({"enemy": "slime"})", R"({"enemy": "slime", "quantity": 50})");
    }
};

TEST_F(UnreadKeys, StopEveryCommandThatPlaysUntilTheyAreAllowed) {
    for (const std::string command :
         {"run crowd", "run lane --game crowd", "run lane --level crowd/level.json", "state crowd",
          "shot crowd --at 5 -o a.png", "diff crowd crowd", "audit crowd --ticks 5 --way rollback",
          "balance crowd --runs 1", "fuzz crowd --runs 1 --ticks 5 -o found", "profile crowd --ticks 5",
          "memory crowd --ticks 5", "replay win.replay --game crowd",
          "replay win.replay --level crowd/level.json", "batch win.replay --game crowd",
          "batch win.replay --level crowd/level.json --shard 1/1"}) {
        const Ran refused = redoubt(command + " --json");
        EXPECT_EQ(refused.exit_code, 2) << command;
        EXPECT_EQ(refused["error.code"], "unread-keys") << command;
        EXPECT_EQ(std::ranges::count(refused.err, '\n'), 1) << refused.err;

        const Ran allowed = redoubt(command + " --json --allow unknown-key");
        EXPECT_EQ(allowed.exit_code, 0) << command << allowed.err;
        EXPECT_EQ(allowed["ignored_keys.0"], "quantity") << command;
    }
    EXPECT_EQ(redoubt("replay win.replay --allow unknown-kye").exit_code, 2);
}

TEST_F(UnreadKeys, LeaveACheckAndAPictureOfTheMap) {
    const Ran checked = redoubt("check crowd -o map.png --json");
    EXPECT_EQ(checked.exit_code, 0);
    EXPECT_EQ(checked["games.0.needs_allow.0"], "unknown-key");
    EXPECT_EQ(redoubt("shot crowd --at 0 -o start.png").exit_code, 0);
    EXPECT_TRUE(folder.has("map.png") && folder.has("start.png"));
    EXPECT_EQ(redoubt("shot crowd -o end.png").exit_code, 2);
}

TEST_F(UnreadKeys, TravelWithReplaysAndSavedGames) {
    edit("crowd/config.json", "{", R"({"rules": {"ignore": ["quantity"]},)");
    const Ran recorded = redoubt("run crowd --script win.script --record crowd.replay");
    EXPECT_EQ(recorded.err, "");
    EXPECT_THAT(recorded.out, HasSubstr("quantity"));
    const Ran replayed = redoubt("replay crowd.replay -o replayed.json");
    EXPECT_THAT(replayed.out, testing::StartsWith("Ignored keys of the game's files: quantity\n"));
    EXPECT_EQ(redoubt("report replayed.json").out, replayed.out);
    redoubt("state crowd.replay --at 5 --save crowd.save");
    redoubt("run crowd.save --record resumed.replay");
    redoubt("batch crowd.replay win.replay --shard 1/1 -o shard.json");
    for (const std::string command : {"replay crowd.replay", "replay resumed.replay", "report shard.json",
                                      "replay crowd.replay --config lane/config.json"})
        EXPECT_EQ(redoubt(command + " --json")["ignored_keys.0"], "quantity") << command;
    EXPECT_EQ(redoubt("info crowd.replay --json")["files.0.ignored_keys.0"], "quantity");
    EXPECT_EQ(redoubt("replay crowd.replay --level lane/level.json --json")["ignored_keys"], "missing");
    EXPECT_THAT(folder.read("win.replay"), Not(HasSubstr("ignored_keys")));
}

TEST_F(UnreadKeys, AreAllowedInTheCommandsThatWePrint) {
    const Ran balanced = redoubt("balance crowd --runs 1 --bot greedy --allow unknown-key --json");
    EXPECT_EQ(sh(balanced["typical_win.rerun"]).exit_code, 0);
    const Ran batch =
        redoubt("batch win.replay --game crowd --allow unknown-key --expect 'end kills == 0' --json");
    EXPECT_EQ(sh(batch["groups.0.rerun"]).exit_code, 1);
}

TEST_F(UnreadKeys, AndOverridesAreNamedWithTheVerdict) {
    for (const std::string command : {"run lane", "balance lane --runs 1 --junit junit.xml"}) {
        EXPECT_THAT(redoubt(command + " --set enemy.slime.hp=1").out, HasSubstr("--set enemy.slime.hp=1\n"));
        EXPECT_EQ(redoubt(command + " --json")["overrides"], "missing");
        EXPECT_EQ(redoubt(command + " --set enemy.slime.hp=1 --json")["overrides.1"], "enemy.slime.hp=1");
    }
    EXPECT_THAT(folder.read("junit.xml"), HasSubstr("--set enemy.slime.hp=1"));
}

}  // namespace
}  // namespace redoubt::test
