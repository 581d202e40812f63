#include <string>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

/// Two wins that a dearer archer turns into losses, and one that it leaves alone.
class BatchFlips : public Program, public testing::WithParamInterface<const char*> {
protected:
    BatchFlips() {
        folder.write("win.script", "0 place archer 2 0\n1s place archer 4 2\n");
        for (const std::string name : {"\"c/-it's a win.replay\"", "c/other.replay"})
            redoubt("run lane --script win.script --set rules.home_hp=1 --record " + name);
        redoubt("run lane --record c/idle.replay");
    }

    Ran batch(const std::string& options) const {
        return redoubt("batch c --set 'tower.archer.cost[0]=200' " + options + " " + GetParam());
    }
};

TEST_P(BatchFlips, AreTheHeadlineOfEveryForm) {
    const Ran ran = batch("-o r.md -o r.html -o r.json");
    EXPECT_THAT(ran.out, testing::ContainsRegex("\n(passed|FAILED): 2 of 3 outcomes flipped; [^\n]*\n$"));
    EXPECT_THAT(folder.read("r.md"),
                testing::ContainsRegex("^## Replays [a-zA-Z]+: 2 of 3 outcomes flipped\n"));
    EXPECT_THAT(folder.read("r.html"), HasSubstr("\n2 of 3 outcomes flipped. "));

    const std::string watch = "redoubt video c/other.replay --set 'tower.archer.cost[0]=200' -o other.mp4";
    EXPECT_THAT(ran.out, HasSubstr("watch: " + watch));
    EXPECT_THAT(folder.read("r.md"), HasSubstr(watch));
    EXPECT_EQ(redoubt("report r.json -o r.md").exit_code, ran.exit_code) << "it may replace its own Markdown";
}

TEST_P(BatchFlips, HaveAPictureWithinTheLimitAndACommandThatFilmsThem) {
    const Ran ran = batch("--json --max-pictures 1");
    EXPECT_EQ(ran["results.0.picture.tick"], ran["results.0.tick"]);
    EXPECT_EQ(ran["results.1.picture"] + " " + ran["results.1.watch"], "missing missing")
        << "it did not flip";
    EXPECT_EQ(ran["results.2.picture"], "missing");
    ASSERT_NE(ran["results.0.tick"], ran["results.0.previous.tick"]);

    const Ran filmed = sh(ran["results.0.watch"] + " --size 64x36 --fps 1 --mute");
    EXPECT_EQ(filmed.exit_code, 0) << filmed.err;
    EXPECT_THAT(filmed.out, HasSubstr("to tick " + ran["results.0.tick"] + " "));
    EXPECT_TRUE(folder.has("-it's a win.mp4"));
}

INSTANTIATE_TEST_SUITE_P(Flags, BatchFlips,
                         testing::Values("", "--allow-changed-outcome", "--update",
                                         "--update --fail-on outcome"));

}  // namespace
}  // namespace redoubt::test
