#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/gfx/difference.hpp"
#include "core/media/media.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Container {
    const char* file;
    VideoFormat format;
    bool is_exact;
};
constexpr std::array<Container, 4> kFormats{{{"v.mp4", VideoFormat::mp4, false},
                                             {"v.webm", VideoFormat::webm, false},
                                             {"v.gif", VideoFormat::gif, true},
                                             {"v.mkv", VideoFormat::mkv, true}}};

/// Frames of 200 colours, in which a band moves over a still ground.
std::vector<Image> clip(Size size, int count) {
    std::vector<Image> frames(count, Image(size));
    for (int i = 0; i < count; ++i) {
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const auto shade = static_cast<unsigned>(x * 7 + y * 13 + (x / 4 == i % 8 ? i + 1 : 0)) % 200;
                frames[i].at(x, y) = rgb(shade * 0x013579);
            }
        }
    }
    return frames;
}

Result<> write(const std::string& path, VideoSettings settings, std::span<const Image> frames,
               std::span<const Sample> sound = {}) {
    settings.size = frames[0].size();
    settings.has_sound = !sound.empty();
    REDOUBT_TRY_ASSIGN(const auto writer, create_video(path, settings));
    for (const Image& frame : frames) writer->count_colours(frame);
    const std::size_t each = sound.size() / frames.size();
    for (std::size_t i = 0; i < frames.size(); ++i)
        REDOUBT_TRY(writer->add(frames[i], std::array{frames[i].bounds()}, sound.subspan(i * each, each)));
    return writer->finish();
}

struct Decoded {
    std::vector<Image> frames;
    std::vector<std::int64_t> times_ms;
};

Result<Decoded> read(const std::string& path) {
    REDOUBT_TRY_ASSIGN(const auto reader, open_video(path));
    for (Decoded decoded;;) {
        REDOUBT_TRY_ASSIGN(const Image* frame, reader->next());
        if (frame == nullptr) return decoded;
        decoded.frames.push_back(*frame);
        decoded.times_ms.push_back(reader->time_ms());
    }
}

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

class Video : public testing::Test {
protected:
    Decoded round_trip(const Container& format, std::span<const Image> frames, int fps = 30,
                       std::span<const Sample> sound = {}) const {
        EXPECT_EQ(
            error_of(write(folder.path(format.file), {.format = format.format, .fps = fps}, frames, sound)),
            "");
        const Result<Decoded> decoded = read(folder.path(format.file));
        EXPECT_EQ(error_of(decoded), "");
        return decoded ? *decoded : Decoded{};
    }

    std::ptrdiff_t files() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

    test::ScratchFolder folder;
};

TEST_F(Video, KeepsEveryFrameAtAnySize) {
    for (const Container& format : kFormats) {
        for (const Size size : {Size{1, 1}, {2, 3}, {8, 8}, {9, 401}, {8192, 1}, {1, 8192}, {67, 35}}) {
            for (const int count : {1, 4}) {
                SCOPED_TRACE(fmt::format("{} {}x{} x{}", format.file, size.width, size.height, count));
                const std::vector<Image> frames = clip(size, count);
                const Decoded decoded = round_trip(format, frames, 25, Sound(std::size_t{1920} * count));
                ASSERT_EQ(std::ssize(decoded.frames), count);
                EXPECT_EQ(decoded.times_ms.back(), 40 * (count - 1));
                const Size even{(size.width + 1) / 2 * 2, (size.height + 1) / 2 * 2};
                EXPECT_TRUE(format.is_exact ? decoded.frames == frames : decoded.frames[0].size() == even);
            }
        }
    }
}

TEST_F(Video, LossyFormatsKeepColoursOutToThePaddedEdge) {
    for (const Container& format : std::span(kFormats).first(2)) {
        for (const unsigned colour : {0x00c800, 0xc80000, 0x0000c8, 0x000000, 0xffffff, 0x808080}) {
            const Decoded decoded = round_trip(format, std::vector(2, Image({33, 17}, rgb(colour))));
            EXPECT_LE(difference(decoded.frames.at(1), Image({34, 18}, rgb(colour)), 0).largest, 3)
                << format.file << ' ' << std::hex << colour;
        }
    }
}

TEST_F(Video, HigherQualityIsCloser) {
    const std::vector<Image> frames = clip({64, 64}, 3);
    for (const Container& format : std::span(kFormats).first(2)) {
        const auto pixels_off = [&](int quality) {
            EXPECT_TRUE(write(folder.path("v"), {.format = format.format, .quality = quality}, frames));
            return difference(read(folder.path("v"))->frames[0], frames[0], 40).pixels;
        };
        EXPECT_LT(pixels_off(100), pixels_off(1)) << format.file;
    }
}

TEST_F(Video, SameInputGivesSameBytes) {
    for (const Container& format : kFormats) {
        for (const char* name : {"a", "b"})
            ASSERT_TRUE(
                write(folder.path(name), {format.format}, clip({64, 48}, 9), Sound(14'400, {99, -99})));
        EXPECT_TRUE(folder.read("a") == folder.read("b")) << format.file;
    }
}

TEST_F(Video, SoundStaysInStep) {
    Sound sound(kSampleRate);
    constexpr int kClick = 30'000;
    for (int i = 0; i < 24; ++i)
        sound[kClick + i].left = static_cast<std::int16_t>(20'000 * std::sin(i * 0.131));
    for (const Container& format : {kFormats[0], kFormats[1], kFormats[3]}) {
        round_trip(format, clip({16, 16}, 30), 30, sound);
        const Result<Sound> heard = read_sound(folder.path(format.file), 10);
        ASSERT_EQ(error_of(heard), "");
        const auto peak = std::ranges::max_element(*heard, {}, &Sample::left) - heard->begin();
        EXPECT_LE(std::abs(peak - (kClick + 12)), 8) << format.file;
        EXPECT_TRUE(!format.is_exact || *heard == sound);
    }
}

TEST_F(Video, LosslessSoundMayEndOnAnySample) {
    for (const std::size_t count : {1, 4608, 4609}) {
        const Sound sound(count, {-32768, 32767});
        round_trip(kFormats[3], clip({16, 16}, 1), 10, sound);
        EXPECT_TRUE(*read_sound(folder.path("v.mkv"), 1) == sound) << count;
    }
}

TEST_F(Video, GifLastsAsLongAsItShouldAndLoops) {
    for (const int fps : {1, 7, 30, 49, kMaxGifFps}) {
        const std::vector<Image> frames = clip({32, 2}, fps);
        const Decoded decoded = round_trip(kFormats[2], frames, fps);
        ASSERT_EQ(std::ssize(decoded.frames), fps);
        EXPECT_TRUE(decoded.frames.back() == frames.back());
        const std::string bytes = folder.read("v.gif");
        const int last_delay = static_cast<unsigned char>(bytes[bytes.rfind("\x21\xf9\x04") + 4]);
        EXPECT_EQ(decoded.times_ms.back() + std::int64_t{10} * last_delay, 1000) << fps;
        EXPECT_NE(bytes.find(std::string("NETSCAPE2.0\x03\x01\0\0", 15)), std::string::npos);
    }
}

TEST_F(Video, GifIsExactWith256Colours) {
    std::vector frames(2, Image({16, 16}));
    for (unsigned i = 0; i < 256; ++i)
        frames[0].pixels()[i] = frames[1].pixels()[255 - i] = rgb(i * 0x010101);
    EXPECT_TRUE(round_trip(kFormats[2], frames).frames == frames);
}

TEST_F(Video, GifOfManyColoursKeepsFlatAreasAndRareColours) {
    Image image({256, 256}, rgb(0x3a7d44));
    for (unsigned i = 0; i < 128 * 256; ++i) image.pixels()[i] = rgb(i);
    image.at(9, 200) = rgb(0xff2010);
    const ImageDifference found = difference(round_trip(kFormats[2], {&image, 1}).frames.at(0), image, 0);
    EXPECT_LE(found.largest, 16);
    EXPECT_EQ(found.bounds.bottom, 128);
}

TEST_F(Video, GifStoresOnlyWhatChanges) {
    std::vector frames(10, clip({200, 200}, 1)[0]);
    round_trip(kFormats[2], std::span(frames).first(1));
    const std::size_t one = folder.read("v.gif").size();
    for (int i = 0; i < 10; ++i) frames[i].at(i, 0) = frames[i].at(199 - i, 199) = rgb(0);
    EXPECT_TRUE(round_trip(kFormats[2], frames).frames == frames);
    EXPECT_LT(folder.read("v.gif").size(), 2 * one);
}

TEST_F(Video, ACutFileIsAnError) {
    for (const Container& format : kFormats) {
        round_trip(format, clip({32, 32}, 5), 30, Sound(8000));
        const std::string bytes = folder.read(format.file);
        for (std::size_t kept = 0; kept < bytes.size();
             kept += std::max<std::size_t>(1, (bytes.size() - kept) / 9))
            EXPECT_FALSE(read(folder.write("cut", bytes.substr(0, kept))))
                << format.file << " cut to " << kept << " of " << bytes.size();
    }
}

TEST_F(Video, DamageToALosslessFileNeverGivesOtherFrames) {
    const std::vector<Image> frames = clip({8, 8}, 3);
    round_trip(kFormats[3], frames);
    const std::string bytes = folder.read("v.mkv");
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string damaged = bytes;
        damaged[at] ^= 0x15;
        const Result<Decoded> decoded = read(folder.write("damaged", damaged));
        EXPECT_TRUE(!decoded || decoded->frames == frames) << at << " of " << bytes.size();
    }
}

TEST_F(Video, ALosslessFileThatHasLostOnlyItsIndexIsCutShort) {
    round_trip(kFormats[3], clip({8, 8}, 3));
    const std::string bytes = folder.read("v.mkv");
    for (std::size_t lost = 1; lost < 40; ++lost)
        EXPECT_FALSE(read(folder.write("cut", bytes.substr(0, bytes.size() - lost)))) << lost;
}

TEST_F(Video, ReadsNothingButTheNamedFile) {
    round_trip(kFormats[3], clip({16, 16}, 2));
    fs::current_path(folder.path());
    EXPECT_FALSE(read(folder.write("list.ffconcat", "ffconcat version 1.0\nfile v.mkv\n")));
    EXPECT_FALSE(read(folder.write(
        "list.m3u8",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\nv.mkv\n#EXT-X-ENDLIST\n")));
    EXPECT_THAT(error_of(read("concat:v.mkv")), HasSubstr("no such file"));
    for (const char* name : {"pipe:1.mkv", "run-12:30.mkv", "100%d.mkv", "new/folder/v.mkv"}) {
        EXPECT_EQ(error_of(write(name, {VideoFormat::mkv}, clip({16, 16}, 1))), "");
        EXPECT_EQ(error_of(read(name)), "");
    }
    fs::current_path(REDOUBT_SOURCE_DIR);
}

TEST_F(Video, AnUnfinishedFileLeavesTheOldOneAlone) {
    const std::string path = folder.write("v.mp4", "old");
    const auto start = [&] {
        auto writer = *create_video(path, {.size = {16, 16}});
        EXPECT_TRUE(writer->add(Image({16, 16}, rgb(0)), std::array{Rect{0, 0, 16, 16}}, {}));
        return writer;
    };
    start();
    EXPECT_EXIT((start(), std::raise(SIGKILL)), testing::KilledBySignal(SIGKILL), "");
    EXPECT_THAT(error_of((*create_video(path, {.size = {16, 16}}))->finish()),
                HasSubstr("at least one frame"));
    EXPECT_EQ(folder.read("v.mp4"), "old");
    EXPECT_EQ(files(), 1);
}

TEST_F(Video, SaysWhyItCannotWrite) {
    for (const Container& format : kFormats)
        EXPECT_THAT(error_of(write("/dev/full", {format.format}, clip({16, 16}, 2))),
                    HasSubstr("the disk is full"));
    EXPECT_THAT(error_of(create_video(folder.path(), {.size = {2, 2}})), HasSubstr("it is a folder"));
    EXPECT_THAT(error_of(create_video(folder.path("v"), {.size = {8193, 2}})), HasSubstr("from 1 to 8192"));
    EXPECT_THAT(error_of(create_video(folder.path("v"), {.size = {2, 2}, .fps = 0})),
                HasSubstr("frames a second"));
    EXPECT_THAT(error_of(create_video(folder.path("v"), {VideoFormat::gif, {2, 2}, kMaxGifFps + 1})),
                HasSubstr("a GIF must have from 1 to 50 frames a second"));
    EXPECT_EQ(files(), 0);
}

class SoundFile : public Video {
protected:
    /// Half a second of 440 Hz at half of full scale, with the right side inverted.
    std::string make(const std::string& name, int rate, int channels, const char* codec) const {
        const std::string command = fmt::format(
            "ffmpeg -v error -y -f lavfi -i 'aevalsrc=0.5*sin(880*PI*t){}:s={}:d=0.5' -c:a {} '{}'",
            channels == 2 ? "|-0.5*sin(880*PI*t)" : "", rate, codec, folder.path(name));
        EXPECT_EQ(std::system(command.c_str()), 0);
        return folder.path(name);
    }
};

TEST_F(SoundFile, AnyFormatComesOutAtItsOwnPitchAndLevel) {
    struct Case {
        const char* name;
        int rate;
        int channels;
        const char* codec;
        int error;
    };
    for (const Case& c : {Case{"s.wav", 48'000, 1, "pcm_s16le", 1},
                          {"s.wav", 11'025, 1, "pcm_u8", 400},
                          {"s.wav", 44'100, 2, "pcm_s24le", 8},
                          {"s.wav", 96'000, 2, "pcm_f32le", 8},
                          {"s.wav", 22'050, 1, "pcm_f32le", 8},
                          {"s.mp3", 44'100, 2, "libmp3lame", 1500},
                          {"s.mp3", 11'025, 1, "libmp3lame", 1500}}) {
        SCOPED_TRACE(fmt::format("{} {} {}", c.codec, c.rate, c.channels));
        const Result<Sound> sound = read_sound(make(c.name, c.rate, c.channels, c.codec), 10);
        ASSERT_EQ(error_of(sound), "");
        ASSERT_LE(std::abs(std::ssize(*sound) - 24'000), 5);
        for (int i = 5000; i < 20'000; i += 37) {
            const double expected = 16'384 * std::sin(880 * M_PI * i / kSampleRate);
            ASSERT_NEAR((*sound)[i].left, expected, c.error);
            ASSERT_NEAR((*sound)[i].right, c.channels == 2 ? -expected : expected, c.error);
        }
    }
}

TEST_F(SoundFile, StopsAtTheLimit) {
    round_trip(kFormats[3], clip({8, 8}, 3), 1, Sound(std::size_t{3} * kSampleRate));
    EXPECT_EQ(read_sound(folder.path("v.mkv"), 2)->size(), 2U * kSampleRate);
}

TEST_F(SoundFile, ABrokenFileIsAnError) {
    make("s.wav", 48'000, 2, "pcm_s16le");
    round_trip(kFormats[3], clip({8, 8}, 1));
    const auto error = [&](std::string_view bytes) {
        return error_of(read_sound(folder.write("x.wav", bytes), 9));
    };
    const std::string whole = folder.read("s.wav");
    for (const std::size_t lost : {1, 400, 4096})
        EXPECT_THAT(error(whole.substr(0, whole.size() - lost)), HasSubstr("cut short")) << lost;
    EXPECT_EQ(error(std::string(whole).replace(4, 4, 4, '\xff')), "") << "a streamed file claims any length";
    EXPECT_THAT(error("These are words."), HasSubstr("no known format"));
    EXPECT_THAT(error(""), HasSubstr("no known format"));
    EXPECT_THAT(error(folder.read("v.mkv")), HasSubstr("has no sound"));
}

}  // namespace
}  // namespace redoubt
