#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/audio/sound.hpp"
#include "core/gfx/image.hpp"
#include "core/io/result.hpp"

// Video and sound files. libav does the work, and takes 45 ms and 25 MB just to load, so it lives in a module
// that the first of these calls opens. Without the module or a codec, the error says what to install.
namespace redoubt {

inline constexpr int kMaxVideoSide = 8192;
inline constexpr int kMaxVideoFps = 1000;

/// A GIF counts in hundredths of a second, and viewers stretch a frame of less than two of them to ten.
inline constexpr int kMaxGifFps = 50;

enum class VideoFormat : std::uint8_t {
    mp4,   ///< H.264 and AAC.
    webm,  ///< VP9 and Opus.
    gif,   ///< 256 colours, and no sound.
    mkv,   ///< FFV1 and FLAC, both lossless.
};

/// In the order of VideoFormat.
inline constexpr std::array<std::string_view, 4> kVideoExtensions{".mp4", ".webm", ".gif", ".mkv"};

std::optional<VideoFormat> video_format_of(const std::string& path);

struct VideoSettings {
    VideoFormat format = VideoFormat::mp4;
    Size size{};  ///< Of the frames that are handed in.
    int fps = 30;
    int quality = 75;  ///< From 1 to 100. Lossless formats ignore it.
    bool has_sound = false;
    std::string comment{};
};

/// Writes a video in constant memory. The file appears whole at `finish`, or not at all.
class VideoWriter {
public:
    virtual ~VideoWriter() = default;

    /// The size of the picture in the file, which is larger where a format needs even sides.
    virtual Size coded_size() const = 0;

    /// Counts a frame's colours towards a GIF's palette. All such calls come before the first `add`; with
    /// none, the first frame decides. Other formats ignore it.
    virtual void count_colours(const Image& frame) = 0;

    /// Adds an opaque frame, and the sound that plays while it shows. Only the `changes` of `frame` are read,
    /// and the rest stays as it was. The changes of the first frame cover all of it. The edges of a change
    /// are at even places, or are the frame's own. A video without sound ignores `sound`.
    virtual Result<> add(const Image& frame, std::span<const Rect> changes,
                         std::span<const Sample> sound) = 0;

    virtual Result<> finish() = 0;
};

/// Reads the frames of a video in order, in constant memory.
class VideoReader {
public:
    virtual ~VideoReader() = default;

    /// The next frame, which lasts until the next call, or null after the last.
    virtual Result<const Image*> next() = 0;

    /// When the latest frame begins to show.
    virtual std::int64_t time_ms() const = 0;
};

/// A writer may be made on one thread and used on another.
Result<std::unique_ptr<VideoWriter>> create_video(const std::string& path, const VideoSettings& settings);
Result<std::unique_ptr<VideoReader>> open_video(const std::string& path);

/// An .mp3 or .wav file of any rate, sample format and number of channels. It is cut off at `max_seconds`.
Result<Sound> read_sound(const std::string& path, int max_seconds);

}  // namespace redoubt
