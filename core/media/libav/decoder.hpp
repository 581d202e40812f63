#pragma once

#include "core/media/libav/libav.hpp"

namespace redoubt::libav {

/// Decodes the picture or the sound of one local file. Whatever other file or address it names stays closed.
class Decoder {
public:
    Decoder(std::string path, AVMediaType type) : path_(std::move(path)), type_(type) {}

    Result<> open();

    /// The next frame, which lasts until the next call, or null after the last.
    Result<const AVFrame*> next();

    AVRational time_base() const { return stream_->time_base; }

    /// The error for a file whose content is at fault.
    Diagnostic invalid(std::string_view problem) const;

private:
    bool is_video() const { return type_ == AVMEDIA_TYPE_VIDEO; }

    Result<> open_demuxer();
    Result<> open_codec();
    Result<> feed_codec();
    Result<> check(int status) const;

    std::string path_;
    AVMediaType type_;
    ErrorLog errors_;
    FilePtr file_;
    std::unique_ptr<AVFormatContext, FreeWith<avformat_close_input>> demuxer_;
    const AVStream* stream_ = nullptr;
    CodecPtr codec_;
    PacketPtr packet_{allocated(av_packet_alloc())};
    FramePtr frame_{allocated(av_frame_alloc())};
    int bad_packets_ = 0;
    bool has_frames_ = false;
};

}  // namespace redoubt::libav
