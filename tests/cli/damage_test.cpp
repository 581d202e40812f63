#include <unistd.h>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

/// Every way to write a file, each onto one that exists and onto a new one.
class Output : public Program {
protected:
    Output() {
        record();
        redoubt("shot win.replay -o old.png");
        redoubt("state win.replay --at 3s --save old.save -o old.json");
    }

    std::string files() const {
        return sh("find . -type f ! -name .out ! -name .err | sort | xargs cksum").out;
    }

    void expect_no_damage(const std::string& prefix, const char* cause) const {
        const std::string before = files();
        for (const char* command :
             {"shot win.replay --at 1 -o old.png", "shot win.replay -o new.png",
              "state win.replay --save old.save", "run lane --record win.replay",
              "run lane --record new.replay", "replay win.replay --update --set enemy.slime.hp=1"}) {
            const Ran ran = sh(prefix + " redoubt " + command);
            EXPECT_EQ(ran.exit_code, 2) << command;
            EXPECT_THAT(ran.err, HasSubstr(cause)) << command;
            EXPECT_EQ(files(), before) << command;
        }
    }
};

TEST_F(Output, ThatRunsOutOfRoomLeavesEveryFileAsItWas) {
    expect_no_damage("ulimit -f 1 &&", "cannot write the file");
}

TEST_F(Output, ToAReadOnlyFolderLeavesEveryFileAsItWas) {
    // Root can write anywhere until it gives that right up.
    const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "";
    sh("chmod a-w . win.replay");
    expect_no_damage(as_user, "read-only");
    sh("chmod u+w .");
    EXPECT_THAT(sh(as_user + " redoubt run lane --record win.replay").err, HasSubstr("read-only"));
}

TEST_F(Output, ThatRunsOutOfRoomInARecordingLeavesATruncatedOne) {
    EXPECT_EQ(sh("ulimit -f 16 && redoubt run lane --checkpoint-every 1 --record part.replay").exit_code, 2);
    EXPECT_EQ(redoubt("replay part.replay --json")["status"], "truncated");
}

TEST_F(Output, ToAClosedPipeEndsWithAMessage) {
    const Ran ran = sh("{ redoubt state meadow --bot greedy --hashes; echo $? >&2; } | head -n 1");
    EXPECT_THAT(ran.err,
                testing::AllOf(HasSubstr("cannot write to standard output"), testing::EndsWith("\n2\n")));
}

TEST_F(Output, ToAPipeIsAWholeRecording) {
    sh("mkfifo pipe && { cat pipe >piped.replay & redoubt run lane --script win.script --seed 5 --record "
       "pipe; wait; }");
    EXPECT_EQ(folder.read("piped.replay"), folder.read("win.replay"));
}

TEST_F(Output, ThatIsInterruptedLeavesEveryFileAsItWas) {
    record_toy();
    const std::string before = files();
    for (const std::string command :
         {"shot toy.replay --at 3s -o old.png", "state toy.replay --save old.save -o old.json",
          "replay toy.replay --update --set creep_hp=1"}) {
        const Ran ran = sh("REDOUBT_FAULT=interrupt redoubt-toy " + command + " --json");
        EXPECT_EQ(ran.exit_code, 130) << command;
        EXPECT_EQ(ran["error.code"], "interrupted");
        EXPECT_EQ(files(), before) << command;
    }
}

class Limit : public Program {};

TEST_F(Limit, OfAScriptIsNamed) {
    const auto error_of = [&](const std::string& line) {
        folder.write("s.script", line);
        return redoubt("run lane --ticks 2 --script s.script").err;
    };
    EXPECT_EQ(error_of("0 flash //" + std::string(4086, 'x') + "\n5184000 flash\n0 give coins 1000000000"),
              "");
    EXPECT_THAT(error_of("0 flash //" + std::string(4087, 'x')), HasSubstr("limit of 4096 bytes"));
    EXPECT_THAT(error_of("5184001 flash"), HasSubstr("limit of 24 hours"));
    EXPECT_THAT(error_of("0 spawn slime 1 2000001"), HasSubstr("limit of 2,000,000"));
    EXPECT_THAT(error_of("0 spawn slime 1 99999999999999999999"), HasSubstr("limit of 2,000,000"));
    EXPECT_THAT(error_of("0 give coins 1000000001"), HasSubstr("limit of 1,000,000,000"));
    EXPECT_THAT(error_of("0 give hp 1e300"), HasSubstr("past the limit"));
    EXPECT_THAT(sh("truncate -s 129M s.script && redoubt run lane --script s.script").err,
                HasSubstr("limit of 128 MiB"));
}

TEST_F(Limit, OfAReplayIsNamed) {
    record();
    const std::string text = folder.read("win.replay");
    const auto error_of = [&](const std::string& line) {
        folder.write("r.replay", std::string(text).insert(text.find("{\"tick\":120"), line + '\n'));
        const Ran ran = redoubt("replay r.replay --json");
        return ran["status"] + ": " + ran.err;
    };
    EXPECT_EQ(error_of(R"({"note":")" + std::string((1 << 20) - 11, 'x') + R"("})"), "passed: ");
    EXPECT_THAT(error_of(R"({"note":")" + std::string((1 << 20) - 10, 'x') + R"("})"),
                HasSubstr("limit of 1 MiB"));
    EXPECT_THAT(error_of(R"({"tick":59,"do":"flash"})"), HasSubstr("run backwards here, from 60 to 59"));
    EXPECT_THAT(error_of(R"({"tick":5184001,"do":"flash"})"),
                testing::AllOf(HasSubstr("unreadable"), HasSubstr("limit of 24 hours")));
    EXPECT_THAT(error_of(std::string(65, '[') + std::string(65, ']')), HasSubstr("64"));
    EXPECT_THAT(sh("truncate -s 1025M r.replay && redoubt replay r.replay").err,
                HasSubstr("limit of 1024 MiB"));
}

}  // namespace
}  // namespace redoubt::test
