#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/text.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt {
namespace {

constexpr Tick kLongPlay{6000};

/// A recording of several chunks, with a checkpoint in every tick.
const std::string& long_recording() {
    static const std::string text = record(
        {.header = {.game = toy::toy_game({.creeps = 1000, .lives = 1000}), .checkpoint_every = kOneTick},
         .commands = {{{5000}, toy::toy_command(toy::ToyVerb::build, 3)}},
         .stop = kLongPlay});
    return text;
}

class LongReplay : public testing::Test {
protected:
    Result<Replay> read(const std::string& text) const {
        EXPECT_GT(text.size(), 2 * kReplayChunkBytes);
        return read_replay(folder.write("long.replay", text), toy::toy_rules(), OtherRules::refuse,
                           [](ReplayHeader& header) {
                               header.game = toy::toy_game({.creeps = 1000, .lives = 1000});
                               return Result<>();
                           });
    }

    static Playthrough verified(Replay replay) {
        Playthrough play(spec_to_verify(std::move(replay)));
        play.play_to_end();
        return play;
    }

    test::ScratchFolder folder;
};

TEST_F(LongReplay, HasEveryCheckpointComparedHoweverItWasSaved) {
    std::string wide = "\xff\xfe";
    for (const char c : long_recording()) wide += {c, '\0'};
    for (const std::string& text : {long_recording(), "\ufeff" + replace_all(long_recording(), "\n", "\r\n"),
                                    replace_all(long_recording(), "\n", "\r"), wide}) {
        const Playthrough play = verified(*read(text));
        EXPECT_FALSE(play.failure());
        EXPECT_EQ(play.verifier().checked(), kLongPlay.raw);
    }
}

TEST_F(LongReplay, HoldsOnlyAPartOfItsFile) {
    const Replay replay = *read(long_recording());
    EXPECT_LE(replay.chunks->file.first().source->text().size(), kReplayChunkBytes);
    EXPECT_EQ(replay.checkpoints[5999].tick, kLongPlay);
    EXPECT_EQ(replay.checkpoints[0].tick, kOneTick);
}

TEST_F(LongReplay, ALateDesyncHasItsFields) {
    const Failure failure = *verified(*read(replace_all(long_recording(), "build 3", "build 4"))).failure();
    EXPECT_EQ(failure.tick, Tick{5000});
    EXPECT_EQ(failure.desync->differences_tick, Tick{5400});
    EXPECT_FALSE(failure.desync->differences.empty());
}

TEST_F(LongReplay, ALateErrorHasItsLine) {
    EXPECT_EQ(read(replace_all(long_recording(), "build 3", "bild 3")).error().where.line, 5009);
    EXPECT_THAT(read(replace_all(long_recording(), "build 3", "\xe9 3")).error().message,
                testing::HasSubstr("line 5009 "));
}

TEST_F(LongReplay, OnlyItsVeryLastLineMayBeTorn) {
    std::string text = long_recording();
    EXPECT_FALSE(read(text.substr(0, text.size() - 9))->ending);
    text[read(text)->chunks->file.first().source->text().size() - 2] = ' ';
    EXPECT_FALSE(read(text));
}

TEST_F(LongReplay, FailsIfItsFileIsWrittenOverButNotIfAnotherTakesItsName) {
    const Replay replay = *read(long_recording());
    std::filesystem::rename(folder.path("long.replay"), folder.path("moved.replay"));
    folder.write("long.replay", "another");
    EXPECT_FALSE(verified(replay).failure());

    std::ofstream(folder.path("moved.replay")) << replace_all(long_recording(), "build 3", "build 4");
    const std::vector<Failure> failures = verified(replay).failures();
    ASSERT_EQ(failures.size(), 1U);
    EXPECT_EQ(failures[0].status, Status::unreadable);
}

TEST_F(LongReplay, AFieldLogMayFollowMuchOutputAndGoOnGrowing) {
    std::string text;
    while (text.size() < 2 * kReplayChunkBytes) text += "{\"loading\":true}\n";
    text +=
        "{\"format\":\"redoubt-replay\",\"version\":1,\"rules\":\"toy-1\","
        R"("seed":"0"})"
        "\n";
    for (int tick = 1; tick <= 5000; ++tick)
        text += fmt::format("{:.<300}\n{{\"tick\":{},\"state\":{{\"kills\":{}}}}}\n", "drawing", tick,
                            tick / 5000);
    const Replay replay = *read(text + R"({"tick":5000,"end":{}})");
    std::ofstream(folder.path("long.replay"), std::ios::app) << "\nclosing\n";
    EXPECT_THAT(replay.foreign_lines[replay.foreign_lines.size() - 1].text, testing::HasSubstr("drawing"));
    const Failure failure = *verified(replay).failure();
    EXPECT_EQ(failure.status, Status::desync);
    EXPECT_EQ(failure.tick, Tick{5000});
}

}  // namespace
}  // namespace redoubt
