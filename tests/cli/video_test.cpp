#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "core/audio/sound.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

class Video : public Program {
protected:
    /// Films the winning script.
    Ran film(const std::string& arguments) const {
        return redoubt("video lane --script win.script --json " + arguments);
    }

    /// What ffprobe says of the first stream of a kind, "v" or "a", and of the whole file.
    Ran probe(const std::string& file, char kind) const {
        return sh(fmt::format(
            "ffprobe -v error -count_frames -select_streams {} -show_streams -show_format -of json {}", kind,
            file));
    }

    std::string pixels_of(const std::string& input) const {
        return sh(fmt::format("ffmpeg -v error -i {} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -",
                              input))
            .out;
    }

    /// The sound as a player would time it: padded or cut to agree with the timestamps.
    Sound sound_of(const std::string& file) const {
        const std::string bytes =
            sh(fmt::format("ffmpeg -v error -copyts -i {} -af "
                           "aresample=async=1:first_pts=0:min_hard_comp=0.005 -f s16le -",
                           file))
                .out;
        Sound sound(bytes.size() / sizeof(Sample));
        if (!sound.empty())
            std::memcpy(static_cast<void*>(sound.data()), bytes.data(), sound.size() * sizeof(Sample));
        return sound;
    }

    /// Makes a sound of a skin from an expression of ffmpeg's aevalsrc.
    void make_sound(const std::string& file, const std::string& wave, const std::string& seconds) const {
        ASSERT_EQ(
            sh(fmt::format(
                   "mkdir -p skin && ffmpeg -v error -f lavfi -i 'aevalsrc={0}|{0}:s=48000:d={1}' skin/{2}",
                   wave, seconds, file))
                .err,
            "");
    }

    /// The frames of a lossless video must be the shots of these ticks.
    void expect_ticks(const std::string& range, const std::string& picture,
                      std::initializer_list<int> ticks) const {
        SCOPED_TRACE(range + " " + picture);
        ASSERT_EQ(film(range + " " + picture + " -o v.mkv")["videos.0.frames"], std::to_string(ticks.size()));
        int index = 0;
        sh("rm -rf shots");
        for (const int tick : ticks)
            ASSERT_EQ(redoubt(fmt::format("shot lane --script win.script --at {} {} -o shots/{}.png", tick,
                                          picture, index++))
                          .exit_code,
                      0);
        const std::string expected = pixels_of("shots/%d.png");
        EXPECT_EQ(expected.size(), ticks.size() * 320 * 180 * 3);
        EXPECT_TRUE(pixels_of("v.mkv") == expected);
    }
};

std::ptrdiff_t onset_of(const Sound& sound) {
    return std::ranges::find_if(sound, [](Sample sample) { return sample.left > 2000; }) - sound.begin();
}

struct Format {
    std::string name;
    std::string picture_codec;
    std::string sound_codec;
    bool is_yuv;

    friend std::ostream& operator<<(std::ostream& out, const Format& format) { return out << format.name; }
};

class VideoFormats : public Video, public testing::WithParamInterface<Format> {
protected:
    void expect_clip(const std::string& range, int frames) const {
        const Format& format = GetParam();
        const std::string file = "out/clip." + format.name;
        const Ran ran = film(fmt::format("{} --size 161x91 -o {}", range, file));
        ASSERT_EQ(ran.err, "");
        EXPECT_EQ(ran["videos.0.format"], format.name);
        EXPECT_EQ(ran["videos.0.frames"], std::to_string(frames));
        EXPECT_EQ(std::stod(ran["videos.0.duration_seconds"]), frames / 30.0);
        EXPECT_EQ(ran["videos.0.width"], format.is_yuv ? "162" : "161");
        EXPECT_EQ(ran["videos.0.height"], format.is_yuv ? "92" : "91");

        const Ran picture = probe(file, 'v');
        EXPECT_EQ(picture["streams.0.codec_name"], format.picture_codec);
        EXPECT_EQ(picture["streams.0.nb_read_frames"], ran["videos.0.frames"]);
        EXPECT_EQ(picture["streams.0.width"], ran["videos.0.width"]);
        EXPECT_EQ(picture["streams.0.height"], ran["videos.0.height"]);
        EXPECT_NEAR(std::stod(picture["format.duration"]), frames / 30.0, 0.025);
        if (format.is_yuv) {
            EXPECT_EQ(picture["streams.0.pix_fmt"], "yuv420p");
            EXPECT_EQ(picture["streams.0.color_space"], "bt709");
            EXPECT_EQ(picture["streams.0.color_primaries"], "bt709");
            EXPECT_EQ(picture["streams.0.color_range"], "tv");
            EXPECT_NE(picture["streams.0.color_transfer"], "missing");
        }

        const Ran sound = probe(file, 'a');
        EXPECT_EQ(sound["streams.0.codec_name"], format.sound_codec);
        EXPECT_EQ(ran["videos.0.sound"], format.name == "gif" ? "false" : "true");
        if (format.name == "gif") return;
        EXPECT_EQ(sound["streams.0.sample_rate"], "48000");
        EXPECT_EQ(sound["streams.0.channels"], "2");
    }
};

TEST_P(VideoFormats, AreWhatTheResultSays) { expect_clip("--from 1s --to 2s", 31); }
TEST_P(VideoFormats, HoldASingleFrame) { expect_clip("--from 100 --to 100", 1); }

INSTANTIATE_TEST_SUITE_P(All, VideoFormats,
                         testing::Values(Format{"mp4", "h264", "aac", true},
                                         Format{"webm", "vp9", "opus", true},
                                         Format{"gif", "gif", "missing", false},
                                         Format{"mkv", "ffv1", "flac", false}),
                         [](const auto& each) { return each.param.name; });

TEST_F(Video, ShowsTheSameAsShotsOfItsTicks) {
    expect_ticks("--from 180 --to 185", "", {180, 182, 184, 185});
    expect_ticks("--from 150 --to 230 --fps 3", "--overlay all", {150, 170, 190, 210, 230});
    expect_ticks("--from 130 --to 190 --fps 2", "--follow hero", {130, 160, 190});
}

TEST_F(Video, ShowsTheRightTicksAtAnySpeed) {
    expect_ticks("--from 130 --to 132 --speed 0.25", "", {130, 130, 131, 131, 132});
    expect_ticks("--from 130 --to 132 --speed 1/3", "", {130, 130, 131, 132});
    expect_ticks("--from 10 --to 330 --speed 8 --fps 3", "", {10, 170, 330});
    expect_ticks("--from 130 --to 138 --fps 25 --hold 3", "", {130, 132, 134, 137, 138, 138, 138});
}

TEST_F(Video, WarnsOnceOfWhatItFollowsThoughAGifTakesTwoPasses) {
    EXPECT_EQ(
        sh("redoubt video lane --to 2 --follow 1 --size 64x36 -o a.gif 2>&1 | grep -c 'first seen'").out,
        "1\n");
}

TEST_F(Video, EndsOnTheFailureAndWarnsOfIt) {
    const Ran ran = redoubt(
        "video lane --expect '101 expect kills == 9' --from failure-1s --to failure "
        "--size 64x36 --mute -o a.mp4 -o b.gif -o r.json");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(ran.err, HasSubstr("expectation at tick 101"));
    EXPECT_EQ(
        ran.out,
        "wrote a.mp4: tick 41 (0:00) to tick 101 (0:01), 64 x 36, 31 frames lasting 1.03 s, no sound\n"
        "wrote b.gif: tick 41 (0:00) to tick 101 (0:01), 64 x 36, 31 frames lasting 1.03 s, no sound\n");
    EXPECT_EQ(sh("cat r.json")["videos.1.to_tick"], "101");
    EXPECT_EQ(probe("a.mp4", 'a')["streams"], "0");
}

TEST_F(Video, KeepsSoundInStepForFiveMinutes) {
    make_sound("music_bgm.wav", "0", "0.1");
    make_sound("sound_flash.wav", "0.5*cos(3000*t)", "0.1");
    folder.write("late.script", "17971 flash\n");
    edit("lane/level.json", R"("interval": 1, "spawn_list")", R"("interval": 400, "spawn_list")");
    // At 7 frames a second, a frame is a whole number neither of ticks nor of samples.
    const Ran ran = redoubt(
        "video lane --script late.script --to 5:00 --fps 7 --size 16x16 --skin skin -q "
        "-o v.mp4 -o v.webm -o v.mkv --json");
    ASSERT_EQ(ran["videos.0.frames"], "2101") << ran.err;
    EXPECT_EQ(onset_of(sound_of("v.mkv")), 17971 * 800);
    for (const char* file : {"v.mp4", "v.webm"})
        EXPECT_LT(std::abs(onset_of(sound_of(file)) - std::ptrdiff_t{17971} * 800), 800) << file;
    for (const char* file : {"v.mp4", "v.webm", "v.mkv"}) {
        const Ran times =
            sh(fmt::format("ffprobe -v error -select_streams v -show_entries packet=pts_time -of csv=p=0 {} "
                           "| sort -n | tail -1",
                           file));
        EXPECT_NEAR(std::stod(times.out), 300, 1.0 / 60) << file;
    }
}

TEST_F(Video, SoundsLikeThatPartOfTheWhole) {
    ASSERT_EQ(film("--size 16x16 --fps 24 --hold 2s -o whole.mkv").exit_code, 0);
    ASSERT_EQ(film("--size 16x16 --from 187 --to 5s -o part.mkv").exit_code, 0);
    const Sound whole = sound_of("whole.mkv");
    const Sound part = sound_of("part.mkv");
    constexpr std::ptrdiff_t kStart = std::ptrdiff_t{187} * 800;
    constexpr std::ptrdiff_t kLength = std::ptrdiff_t{300} * 800 - kStart;
    ASSERT_GT(std::ssize(part), kLength);
    ASSERT_GT(std::ssize(whole), kStart + kLength);
    EXPECT_TRUE(std::equal(part.begin(), part.begin() + kLength, whole.begin() + kStart));
    // Only the fanfare is that loud a second after the end.
    EXPECT_LT(onset_of({whole.end() - kSampleRate, whole.end()}), kSampleRate);
}

TEST_F(Video, HearsWhatHappensBetweenFrames) {
    make_sound("music_bgm.wav", "0", "0.1");
    make_sound("sound_flash.wav", "0.5", "0.1");
    folder.write("s.script", "50 flash\n");
    ASSERT_EQ(
        redoubt(
            "video lane --script s.script --to 400 --speed 100 --fps 10 --size 16x16 --skin skin -o v.mkv")
            .exit_code,
        0);
    EXPECT_EQ(onset_of(sound_of("v.mkv")), 400);
}

TEST_F(Video, UsesTheSoundsOfASkinAndWarnsOfBrokenOnes) {
    make_sound("music_bgm.mp3", "0.4*sin(3000*t)", "1");
    folder.write("skin/sound_coin.wav", "RIFF, but no more");
    const std::string command = "video lane --to 30 --size 16x16 -o v.mkv ";
    const Ran ran = redoubt(command + "--skin skin");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(ran.err, testing::ContainsRegex("sound_coin.wav: warning: .*the built-in one is used"));
    EXPECT_NEAR(std::ranges::max(sound_of("v.mkv"), {}, &Sample::left).left, 0.4 * 32768, 1500);

    // Without sound, none is decoded.
    EXPECT_EQ(redoubt(command + "--skin skin --mute").err, "");
    EXPECT_EQ(redoubt("video lane --to 30 --size 16x16 --skin skin -o v.gif").err, "");
}

TEST_F(Video, RefusesBeforeItWrites) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--from 2s --to 1s", "--to: tick 60 (0:01) comes before --from, which is tick 120"},
        {"--to 10:00", "--to: tick 36000 (10:00) is past the end"},
        {"--from 10:00", "--from: tick 36000 (10:00) is past the end"},
        {"--to failure", "the play has no failure"},
        {"--fps 0", "--fps: expected a whole number from 1 to 240"},
        {"--fps 29.97", "--fps: expected a whole number"},
        {"--fps 60 -o out/v.gif", "a GIF holds at most 50"},
        {"--quality 101", "--quality: expected a whole number from 1 to 100"},
        {"--speed 0", "--speed: expected a factor"},
        {"--speed 1/0", "--speed: expected a factor"},
        {"--speed 1e300", "--speed: expected a factor"},
        {"--speed nan", "--speed: expected a factor"},
        {"--hold end", "--hold: "},
        {"-o out/v.avi", "must end in .mp4 or .webm or .gif or .mkv"},
        {"-o out/./v.mp4", "two outputs have this name"}};
    for (const auto& [arguments, message] : cases) {
        const Ran ran = film("-o out/v.mp4 " + arguments);
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_THAT(ran["error.message"], HasSubstr(message));
        EXPECT_FALSE(folder.has("out")) << arguments;
    }
    EXPECT_THAT(film("")["error.message"], HasSubstr("the video needs a name"));
}

TEST_F(Video, SaysWhatToInstallWithoutTheModule) {
    const Ran ran = sh("REDOUBT_MEDIA_MODULE=absent.so redoubt video lane -o v.mp4 --json");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_EQ(ran["error.code"], "no-media-module");
    EXPECT_THAT(ran.err, HasSubstr("install libavformat-dev"));
}

// Each of these would film for hours if it did not stop.
TEST_F(Video, StopsWhenItCannotWrite) {
    const Ran ran = sh("mkdir out && ulimit -f 64 && redoubt video lane --hold 24:00:00 -o out/v.mkv --json");
    EXPECT_EQ(ran["error.code"], "cannot-write");
    EXPECT_EQ(sh("ls -A out").out, "");
}

TEST_F(Video, LeavesNothingBehindAfterAnInterrupt) {
    folder.write("out/v.mp4", "an older video");
    const Ran ran = sh(
        "redoubt video lane --hold 24:00:00 -v -o out/v.mp4 -o out/v.gif 2>log & "
        "until grep -qs 'drawing ticks\\|error' log; do sleep 0.05; done; sleep 0.3; kill -INT $!; wait $!");
    EXPECT_EQ(ran.exit_code, 130);
    EXPECT_EQ(sh("ls -A out").out, "v.mp4\n");
    EXPECT_EQ(folder.read("out/v.mp4"), "an older video");
}

}  // namespace
}  // namespace redoubt::test
