#pragma once

#include <string>

#include "core/io/result.hpp"
#include "core/media/libav/libav.hpp"

namespace redoubt::libav {

/// Decodes the picture or the sound of one local file. Whatever other file or address it names stays closed.
class Input {
public:
    Input(std::string path, AVMediaType type) : path_(std::move(path)), type_(type) {}

    Result<> open();

    /// The next frame, which lasts until the next call, or null after the last.
    Result<const AVFrame*> next();

    AVRational time_base() const { return stream_->time_base; }

    /// The error for a file whose content is at fault.
    Diagnostic invalid(std::string_view problem) const;

private:
    bool is_video() const { return type_ == AVMEDIA_TYPE_VIDEO; }

    Result<> open_demuxer();
    Result<> open_decoder();
    Result<> feed_decoder();
    Result<> check(int status) const;

    std::string path_;
    AVMediaType type_;
    Complaints complaints_;
    File file_;
    std::unique_ptr<AVFormatContext, FreeWith<avformat_close_input>> demuxer_;
    const AVStream* stream_ = nullptr;
    Codec codec_;
    Packet packet_{allocated(av_packet_alloc())};
    Frame frame_{allocated(av_frame_alloc())};
    std::int64_t packets_due_ = 0;  ///< Of those that the file lists. libav takes many cuts for the end.
    int bad_packets_ = 0;
    bool has_frames_ = false;
};

}  // namespace redoubt::libav
