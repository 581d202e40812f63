#include <algorithm>

#include <fmt/format.h>

#include "core/media/png.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

class AttachedPicture : public Program {
protected:
    AttachedPicture() { folder.write("garden.script", "10 build ice 4 4\n20 build fire 10 5\n"); }

    static std::string garden(const std::string& flags = "") {
        return fmt::format(R"("python3 -S '{}/tests/cli/garden.py' {}")", REDOUBT_SOURCE_DIR, flags);
    }
    Ran with_garden(const std::string& arguments, const std::string& flags = "") const {
        return redoubt(arguments + " --sim " + garden(flags));
    }
    void record_garden() const {
        ASSERT_EQ(with_garden("run --script garden.script --record garden.replay").exit_code, 0);
    }

    Image read(std::string_view file) const {
        const Result<Image> image = decode_png(folder.read(file));
        return image ? *image : Image();
    }
    Image shot(const std::string& arguments, const std::string& flags = "") const {
        const Ran ran = with_garden("shot --script garden.script -o shot.png " + arguments, flags);
        EXPECT_EQ(ran.exit_code, 0) << arguments << ran.err;
        return read("shot.png");
    }
};

TEST_F(AttachedPicture, FollowsAnyIdAsTheCameraWould) {
    const std::string common = "--size 400x240 --at 28 ";
    EXPECT_TRUE(shot(common + "--follow 0") == shot(common + "--camera 2,2,2"));
    EXPECT_TRUE(shot(common + "--follow 'towers[t1]'") == shot(common + "--camera 10,5,2"));
    EXPECT_FALSE(shot(common + "--follow hero") == shot(common + "--camera 10,5,2"));
}

TEST_F(AttachedPicture, RefusesASkinAndAnEntityThatNeverExists) {
    for (const auto& [flag, message] : {std::pair{"--skin .", "'draw'"}, {"--follow ghost", "no entity"}}) {
        const Ran ran = with_garden(std::string("shot --at 5 -o x.png ") + flag);
        EXPECT_EQ(ran.exit_code, 2) << flag;
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
    EXPECT_THAT(with_garden("shot --at 5 --size 64x36 --camera 3000,5 -o x.png").err,
                HasSubstr("outside the field"));
}

TEST_F(AttachedPicture, ASeriesAndTheConsoleGiveThePixelsOfOneShot) {
    record_garden();
    for (const std::string flags : {"unsized", "draw"}) {
        with_garden("shot garden.replay --size 400x240 --every 2s --to 4s -o s.png", flags);
        folder.write("typed",
                     "goto 200\nshot late.png\ngoto 120\nshot back.png\nview\nmark 3 3\nshot marked.png\n");
        const Ran ran = with_garden("debug garden.replay --size 400x240 < typed", flags);
        EXPECT_EQ(ran.exit_code, 0) << ran.out << ran.err;
        const Image one = shot("--size 400x240 --at 4s", flags);
        EXPECT_TRUE(one == read("s-0000120.png")) << flags;
        EXPECT_TRUE(one == read("back.png")) << flags;
        EXPECT_FALSE(one == read("marked.png")) << flags;
    }
}

TEST_F(AttachedPicture, ShowsTheGamesOwnPixelsAndNamesAMistakeInItsShapes) {
    EXPECT_TRUE(shot("--at 1 --size 160x90", "pixels") == Image({160, 90}, rgb(0xff8000)));
    const Ran ran = with_garden("shot --at 1 --size 64x36 -o x.png", "typo");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr("shapes[2], of type 'circle': the key 'radius' is missing"));
}

TEST_F(AttachedPicture, AVideoLastsAsLongAsThePlayAtAnyTickRateAndHasNoSound) {
    for (const int rate : {30, 20}) {
        const Ran ran =
            with_garden("video --to 60 --fps 10 --hold 1s --size 64x36 -o a.mp4 -o a.gif -o a.mkv -o a.webm",
                        fmt::format("rate={}", rate));
        ASSERT_EQ(ran.exit_code, 0) << ran.err;
        for (const std::string file : {"a.mp4", "a.gif", "a.mkv", "a.webm"}) {
            const Ran probed = sh("ffprobe -v error -show_format -of json " + file);
            // The frame of the last tick shows too.
            EXPECT_NEAR(std::stod(probed["format.duration"]), 60.0 / rate + 1.1, 0.01) << file;
            EXPECT_EQ(probed["format.nb_streams"], "1") << file;
        }
    }
}

TEST_F(AttachedPicture, DiffFramesTheEntityThatDiffersEvenBesideANaN) {
    record_garden();
    const Ran ran =
        with_garden("diff garden.replay --size 640x360 -o d.png --against-sim " + garden("bug nan"));
    EXPECT_EQ(ran.exit_code, 1) << ran.err;
    const Image both = read("d.png");
    // Above the list of differences, only a frame has that colour.
    EXPECT_GT(std::ranges::count(both.pixels().first(both.pixels().size() / 2), rgb(0xff4df0)), 100);
}

TEST_F(AttachedPicture, AVideoOfAGameWithNoSizeKeepsOneScale) {
    // The hero crosses x = 10, so the field of a single picture is 20 wide at tick 0 and 10 wide at tick 60.
    const auto axis = [](const Image& image) { return std::vector(&image.at(0, 35), &image.at(0, 55)); };
    const auto frame = [&](int index) {
        sh(fmt::format("ffmpeg -v error -y -i a.mkv -vf 'select=eq(n\\,{})' -frames:v 1 -pix_fmt rgb24 f.png",
                       index));
        return read("f.png");
    };
    ASSERT_EQ(with_garden("video --to 60 --fps 1 --size 320x240 -o a.mkv", "unsized").exit_code, 0);
    const Image first = frame(0);
    const Image last = frame(2);
    ASSERT_EQ(first.size(), last.size());
    EXPECT_FALSE(first == last);
    EXPECT_TRUE(axis(first) == axis(last));
    EXPECT_FALSE(axis(first) == axis(shot("--size 320x240 --at 60", "unsized")));
}

TEST_F(AttachedPicture, ABatchReportHasAPictureOfAFailure) {
    record_garden();
    const Ran ran = with_garden("batch garden.replay --json -o report.html", "bug");
    EXPECT_EQ(ran.exit_code, 1) << ran.err;
    EXPECT_THAT(folder.read("report.html"), HasSubstr("iVBORw0KGgo"));
}

}  // namespace
}  // namespace redoubt::test
