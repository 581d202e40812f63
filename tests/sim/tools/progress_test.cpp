#include "sim/tools/progress.hpp"

#include <gmock/gmock.h>

#include "sim/tools/video/pipeline.hpp"

namespace redoubt {
namespace {

using Style = ProgressScreen::Style;

/// All that a job of 200 frames prints if it does 50 of them at each of some times.
std::string shown(Style style, int columns, std::initializer_list<std::int64_t> times_ms) {
    std::string text;
    std::int64_t now_ms = 0;
    {
        Progress progress({style, [&](std::string_view more) { text += more; }, [&] { return columns; },
                           [&] { return now_ms; }},
                          "frames", 200);
        for (const std::int64_t time_ms : times_ms) {
            now_ms = time_ms;
            progress.advance(50);
        }
    }
    return text;
}

TEST(Progress, DrawsABarThatFitsAndErasesIt) {
    EXPECT_EQ(shown(Style::bar, 51, {30'000, 30'001}),
              "\r[####------------]  50/200 frames   25%  1:30 left\x1b[K\r\x1b[K");
    EXPECT_THAT(shown(Style::coloured_bar, 51, {30'000}), testing::StartsWith("\r[\x1b[36m####\x1b[0m-"));
    EXPECT_EQ(shown(Style::bar, 20, {30'000}), "\r 25%  1:30 left\x1b[K\r\x1b[K");
    for (int columns = 1; columns < 100; ++columns)
        EXPECT_LE(shown(Style::bar, columns, {30'000}).find('\x1b'), static_cast<std::size_t>(columns));
}

TEST(Progress, PrintsFewLinesElsewhereAndNothingForAShortJob) {
    EXPECT_EQ(shown(Style::lines, 80, {5000, 10'000, 15'000}), "100/200 frames (50%), 0:10 left\n");
    EXPECT_EQ(shown(Style::lines, 80, {1000, 2000, 3000, 4000}), "");
    EXPECT_EQ(shown(Style::bar, 80, {10, 20, 30, 40}), "");
    EXPECT_EQ(shown(Style::silent, 80, {30'000}), "");
}

/// Sends frames numbered by the length of their sound until one is refused, and returns how many went.
std::size_t send(FramePipeline& pipeline, std::size_t count) {
    for (std::size_t sent = 0; sent < count; ++sent) {
        const Result<FilmFrame*> frame = pipeline.acquire();
        if (!frame) return sent;
        (*frame)->sound.resize(sent);
        pipeline.submit();
    }
    return count;
}

TEST(FramePipeline, DeliversEveryFrameInOrderOnAnotherThread) {
    std::size_t next = 0;
    FramePipeline pipeline([&, sender = std::this_thread::get_id()](const FilmFrame& frame) -> Result<> {
        EXPECT_NE(std::this_thread::get_id(), sender);
        EXPECT_EQ(frame.sound.size(), next++);
        return {};
    });
    EXPECT_EQ(send(pipeline, 200), 200U);
    EXPECT_TRUE(pipeline.finish());
    EXPECT_EQ(next, 200U);
}

TEST(FramePipeline, StopsTheSenderAtAnError) {
    FramePipeline pipeline([](const FilmFrame& frame) -> Result<> {
        EXPECT_LE(frame.sound.size(), 10U);
        if (frame.sound.size() == 10) return Diagnostic{"cannot-write", "the disk is full"};
        return {};
    });
    EXPECT_LE(send(pipeline, 200), 13U);
    EXPECT_EQ(pipeline.finish().error().message, "the disk is full");
}

}  // namespace
}  // namespace redoubt
