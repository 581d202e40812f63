#pragma once

#include <mutex>
#include <new>
#include <system_error>

#include "core/media/module.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

// Owners for libav's objects, and its errors as text. Only calls that libav 5.1 to 9 all have are used.
namespace redoubt::libav {

// The functions of MediaModule.
Result<std::unique_ptr<VideoWriter>> create_video(const VideoTarget& target, const VideoSettings& settings);
Result<std::unique_ptr<VideoReader>> open_video(const std::string& path);
Result<Sound> read_sound(const std::string& path, int max_seconds);

/// Frees an object through a function that takes its pointer, or the address of that.
template <auto Free>
struct FreeWith {
    void operator()(auto* object) const {
        if constexpr (requires { Free(object); })
            Free(object);
        else
            Free(&object);
    }
};

using CodecPtr = std::unique_ptr<AVCodecContext, FreeWith<avcodec_free_context>>;
using FramePtr = std::unique_ptr<AVFrame, FreeWith<av_frame_free>>;
using PacketPtr = std::unique_ptr<AVPacket, FreeWith<av_packet_free>>;
using FilePtr = std::unique_ptr<AVIOContext, FreeWith<avio_closep>>;

/// Reports a failed allocation as `new` does.
template <class T>
T* allocated(T* object) {
    if (object == nullptr) throw std::bad_alloc();
    return object;
}

/// Opens a local file, whatever its name looks like. Returns libav's status.
int open_file(FilePtr& file, const std::string& path, int mode);

inline std::error_code to_error_code(int status) { return {AVUNERROR(status), std::generic_category()}; }

/// The first error that libav logged about the contexts whose `opaque` points here. Its decoders paper over
/// damage, and say so nowhere else.
class ErrorLog {
public:
    /// Takes over libav's log, which from then on prints nothing.
    ErrorLog();

    void add(std::string text);

    /// That error, or else what a negative status means. Empty if all is well.
    std::string explain(int status) const;

    /// `av_read_frame`. It names no context when it skips past the end of a file, yet that is noted too.
    int read_packet(AVFormatContext& demuxer, AVPacket& packet);

private:
    mutable std::mutex mutex_;
    std::string first_;
};

}  // namespace redoubt::libav
