#include <algorithm>

#include <fmt/format.h>

#include "core/gfx/difference.hpp"
#include "core/media/png.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr Colour kGreen = rgb(0x00c800);

class Compare : public Program {
protected:
    Compare() {
        save("a.png", Image({640, 20}, kGreen));
        Image changed({640, 20}, kGreen);
        changed.at(10, 5).r = 9;
        changed.at(600, 7).g = 197;
        save("b.png", changed);
    }

    void save(std::string_view name, const Image& image) const { folder.write(name, *encode_png(image)); }

    /// Has ffmpeg make a video of ten frames a second, from a.png for each 'a' and b.png for each 'b'.
    void film(std::string_view name, std::string_view frames, std::string_view options = "-c:v ffv1") const {
        std::string pictures;
        for (const char frame : frames) pictures += fmt::format(" {}.png", frame);
        const Ran ran = sh(
            fmt::format("cat{} | ffmpeg -v error -f image2pipe -r 10 -i - {} {}", pictures, options, name));
        ASSERT_EQ(ran.exit_code, 0) << ran.err;
    }

    std::ptrdiff_t count_in(std::string_view name, Colour colour) const {
        const Image image = *decode_png(folder.read(name));
        return std::ranges::count(image.pixels(), colour);
    }
};

TEST_F(Compare, SaysWhereAndHowMuchPicturesDiffer) {
    const Ran ran = redoubt("compare a.png b.png --json");
    EXPECT_EQ(ran.exit_code, 1);
    for (const auto& [path, value] : {std::pair{"ok", "false"},
                                      {"kind", "picture"},
                                      {"b.width", "640"},
                                      {"differing_frames", "1"},
                                      {"first_difference.pixels", "2"},
                                      {"first_difference.max_channel_difference", "9"},
                                      {"first_difference.bounds.x", "10"},
                                      {"first_difference.bounds.height", "3"}})
        EXPECT_EQ(ran[path], value) << path;
    EXPECT_EQ(redoubt("compare a.png b.png").out,
              "DIFFERENT: a.png and b.png\n  2 differing pixels, colours off by up to 9 of 255, in an area "
              "of 591 x 3 at x 10, y 5\n");
    EXPECT_EQ(sh("cat a.png | redoubt compare a.png /dev/stdin").out,
              "same: a.png and /dev/stdin\n  640 x 20, every pixel equal\n");
}

TEST_F(Compare, AllowsExactlyWhatItIsTold) {
    for (const auto& [flags, code] : {std::pair{"--tolerance 8", 1},
                                      {"--tolerance 9", 0},
                                      {"--max-pixels 1", 1},
                                      {"--max-pixels 2", 0},
                                      {"--tolerance 2 --max-pixels 1", 1},
                                      {"--tolerance 3 --max-pixels 1", 0},
                                      {"--tolerance 256", 2},
                                      {"--tolerance -1", 2},
                                      {"--max-pixels 1.5", 2}})
        EXPECT_EQ(redoubt(fmt::format("compare a.png b.png {}", flags)).exit_code, code) << flags;
}

TEST_F(Compare, NothingExcusesAnotherSize) {
    save("b.png", Image({639, 21}, kGreen));
    const Ran ran = redoubt("compare a.png b.png --tolerance 255 --max-pixels 99999 -o d.png");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, HasSubstr("the sizes differ: the first is 640 x 20, and the second 639 x 21"));
    EXPECT_EQ(count_in("d.png", kDifferingPixel), 20 + 639);
}

TEST_F(Compare, MarksEachDifferenceAndReplacesAStalePicture) {
    EXPECT_EQ(redoubt("compare a.png b.png -o out/d.png --json")["pictures.0"], "out/d.png");
    EXPECT_EQ(count_in("out/d.png", kDifferingPixel), 2);
    // A box round each of the two pixels, and one in each close-up.
    EXPECT_EQ(count_in("out/d.png", kClusterBox), 2 * (17 * 17 - 13 * 13) + 2 * (16 * 16 - 12 * 12));
    EXPECT_EQ(redoubt("compare a.png a.png -o out/d.png").exit_code, 0);
    EXPECT_EQ(count_in("out/d.png", kDifferingPixel) + count_in("out/d.png", kClusterBox), 0);
}

TEST_F(Compare, OnePixelOfAHugePictureStillShows) {
    Image wide({8191, 3}, kGreen);
    save("a.png", wide);
    wide.at(8189, 1).b = 1;
    save("b.png", wide);
    EXPECT_EQ(redoubt("compare a.png b.png -o d.png").exit_code, 1);
    EXPECT_EQ(count_in("d.png", kDifferingPixel), 1);
}

TEST_F(Compare, ZoomsOnTheLargestClusterAndStaysWithinTheFrame) {
    constexpr Colour kFirst = rgb(0x0000ff);
    constexpr Colour kLargest = rgb(0xff0000);
    Image image({640, 100}, kGreen);
    save("a.png", image);
    image.at(10, 5) = image.at(20, 15) = kFirst;
    image.at(637, 99) = image.at(638, 99) = image.at(639, 99) = kLargest;
    save("b.png", image);
    redoubt("compare a.png b.png -o d.png");
    EXPECT_EQ(count_in("d.png", kFirst), 2);
    // The box round the middle one covers two columns of each of the others.
    EXPECT_EQ(count_in("d.png", kLargest), 3 + 3 * 12 * 12 - 2 * 2 * 12);
    // Both close-ups are full. Three sides of the box lie within each.
    constexpr int kCloseUp = 312 * 240 - (16 * 14 - 12 * 12);
    EXPECT_EQ(count_in("d.png", kGreen) + count_in("d.png", kLargest) + 2, 2 * 640 * 100 + 2 * kCloseUp);
}

TEST_F(Compare, LeavesOutANameThatTheFontLacks) {
    sh("cp b.png é.png; cp b.png 図面.png");
    redoubt("compare a.png é.png -o 1.png");
    redoubt("compare a.png 図面.png -o 2.png");
    redoubt("compare a.png b.png -o 3.png");
    EXPECT_TRUE(folder.read("1.png") == folder.read("2.png"));
    EXPECT_FALSE(folder.read("1.png") == folder.read("3.png"));
}

TEST_F(Compare, TellsAnotherRateFromAnotherRounding) {
    const auto at = [&](const char* name, int fps) {
        const Ran ran =
            sh(fmt::format("ffmpeg -v error -framerate {} -loop 1 -i a.png -frames:v 9 {}", fps, name));
        ASSERT_EQ(ran.exit_code, 0) << ran.err;
    };
    for (const char* name : {"30.mkv", "30.mp4", "30.gif"}) at(name, 30);
    at("60.mkv", 60);
    for (const char* name : {"30.mp4", "30.gif"}) {
        const Ran ran = redoubt(fmt::format("compare 30.mkv {} --tolerance 255 --json", name));
        EXPECT_EQ(ran.exit_code, 0) << name;
        EXPECT_EQ(ran["timing_difference"], "null");
    }
    const Ran ran = redoubt("compare 30.mkv 60.mkv --tolerance 255 --json");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran["first_difference"], "null");
    EXPECT_EQ(ran["timing_difference.b_time_ms"], "17");
    EXPECT_THAT(redoubt("compare 30.mkv 60.mkv").out,
                testing::StartsWith("DIFFERENT: 30.mkv and 60.mkv\n"
                                    "  the timing differs: frame 1 begins at 0:00.033 in the first, and at "
                                    "0:00.017 in the second\n"));
}

TEST_F(Compare, FindsTheFirstDifferingFrame) {
    film("a.mkv", "aaaaa");
    film("b.mkv", "aabab");
    film("short.mkv", "aaa");
    EXPECT_EQ(redoubt("compare a.mkv a.mkv").out,
              "same: a.mkv and a.mkv\n  640 x 20, 5 frames, every pixel equal\n  sound is not compared\n");
    const Ran ran = redoubt("compare a.mkv b.mkv -o d.png");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(ran.out, HasSubstr("first difference in frame 2 (0:00.200): 2 differing pixels"));
    EXPECT_THAT(ran.out, HasSubstr("differing frames: 2 of 5"));
    EXPECT_EQ(count_in("d.png", kDifferingPixel), 2);

    const Ran shorter = redoubt("compare short.mkv a.mkv --json -o d.png");
    EXPECT_EQ(shorter.exit_code, 1);
    EXPECT_EQ(shorter["b.frames"], "5");
    EXPECT_EQ(shorter["differing_frames"], "0");
    EXPECT_EQ(shorter["first_difference.time_ms"], "300");
    EXPECT_EQ(shorter["first_difference.pixels"], "null");
    EXPECT_THAT(redoubt("compare a.mkv short.mkv").out,
                HasSubstr("the lengths differ: the first has 5 frames, and the second 3"));
}

TEST_F(Compare, HonoursColourTags) {
    film("a.mkv", "aa");
    film("601.mp4", "aa", "-pix_fmt yuv420p");
    film("709.ts", "aa", "-c:v libx264 -vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p");
    film("full.webm", "aa", "-vf scale=out_range=pc -color_range pc -pix_fmt yuv420p");
    for (const char* name : {"601.mp4", "709.ts", "full.webm"}) {
        const Ran ran = redoubt(fmt::format("compare a.mkv {} --tolerance 4", name));
        EXPECT_EQ(ran.exit_code, 0) << ran.out;
        EXPECT_EQ(ran.err, "");
    }
}

TEST_F(Compare, CannotRunOnBadInput) {
    film("a.mkv", "aaa");
    sh("head -c -9 a.mkv >cut.mkv; head -c 60 a.png >cut.png");
    for (const auto& [arguments, message] : {std::pair{"a.png a.mkv", "compare two PNGs or two videos"},
                                             {"a.png none.png", "no such file"},
                                             {"a.mkv lane", "it is a folder"},
                                             {"cut.png cut.png", "cut short"},
                                             {"cut.mkv cut.mkv", "cut short"},
                                             {"win.script win.script", "no known format"},
                                             {"a.png b.png -o a.png", "this file is an input"}}) {
        const Ran ran = redoubt(fmt::format("compare {} --json", arguments));
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran["error.message"], HasSubstr(message));
    }
}

TEST_F(Compare, OnlyVideosNeedTheMediaModule) {
    const Ran libraries = sh("ldd \"$(command -v redoubt)\"");
    EXPECT_THAT(libraries.out, HasSubstr("libpng"));
    EXPECT_THAT(libraries.out, Not(testing::ContainsRegex("lib(av|sw)")));

    film("a.mkv", "a");
    EXPECT_EQ(sh("REDOUBT_MEDIA_MODULE=none.so redoubt compare a.png a.png").exit_code, 0);
    const std::string other_library = "$(ldd \"$(command -v redoubt)\" | grep -o '/.*libpng[^ ]*')";
    for (const auto& [path, message] :
         {std::pair<std::string, const char*>{"none.so", "install libavformat-dev"},
          {"none.so", "copy the build's lib/redoubt"},
          {"none.so", "REDOUBT_MEDIA_MODULE"},
          {"win.script", "does not load"},
          {other_library, "is from another build"}}) {
        const Ran ran = sh(fmt::format("REDOUBT_MEDIA_MODULE={} redoubt compare a.mkv a.mkv", path));
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
}

}  // namespace
}  // namespace redoubt::test
