#include "core/media/libav/input.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/file_error.hpp"
#include "core/media/media.hpp"
#include "core/process/cores.hpp"

namespace redoubt::libav {

Result<> Input::open() {
    if (const int status = open_file(file_, path_, AVIO_FLAG_READ); status < 0)
        return cannot_read(path_, {AVUNERROR(status), std::generic_category()});
    REDOUBT_TRY(open_demuxer());
    return open_decoder();
}

Result<> Input::open_demuxer() {
    // With no name to go by, the content alone tells the format.
    const AVInputFormat* format = nullptr;
    if (av_probe_input_buffer2(file_.get(), &format, "", nullptr, 0, 0) < 0) {
        REDOUBT_TRY(check(0));
        return invalid("the file is in no known format");
    }
    AVFormatContext* demuxer = allocated(avformat_alloc_context());
    demuxer->pb = file_.get();
    demuxer->opaque = &complaints_;
    demuxer->protocol_whitelist = allocated(av_strdup("none"));
    const int status = avformat_open_input(&demuxer, "", format, nullptr);
    demuxer_.reset(demuxer);
    REDOUBT_TRY(check(status));
    // This decodes the first frames an extra time, so it is kept for formats that do not list their streams.
    if ((demuxer->ctx_flags & AVFMTCTX_NOHEADER) != 0)
        return check(avformat_find_stream_info(demuxer, nullptr));
    return {};
}

Result<> Input::open_decoder() {
    for (const AVStream* stream : std::span(demuxer_->streams, demuxer_->nb_streams)) {
        const bool is_cover = (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
        if (stream_ == nullptr && stream->codecpar->codec_type == type_ && !is_cover) stream_ = stream;
    }
    if (stream_ == nullptr) return invalid(is_video() ? "the file has no picture" : "the file has no sound");
    const int indexed = avformat_index_get_entries_count(stream_);
    packets_due_ = indexed > 0 ? indexed : stream_->nb_frames;
    const AVCodec* decoder = avcodec_find_decoder(stream_->codecpar->codec_id);
    if (decoder == nullptr)
        return Diagnostic{
            "no-decoder",
            fmt::format("this system's libav has no {} decoder; install a full build of FFmpeg's "
                        "libraries, such as Debian's ffmpeg package",
                        avcodec_get_name(stream_->codecpar->codec_id)),
            {path_}};
    codec_.reset(allocated(avcodec_alloc_context3(decoder)));
    REDOUBT_TRY(check(avcodec_parameters_to_context(codec_.get(), stream_->codecpar)));
    codec_->opaque = &complaints_;
    codec_->pkt_timebase = stream_->time_base;
    codec_->flags |= AV_CODEC_FLAG_BITEXACT;
    if (is_video()) {
        // A file of a few bytes can claim any size. The margin is for the decoder's own padding.
        codec_->max_pixels = Size{kMaxVideoSide + 128, kMaxVideoSide + 128}.area();
        codec_->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
        codec_->thread_type = FF_THREAD_SLICE;
        constexpr int kMostThreads = 16;  // As libav advises. Its own count would ignore a CPU quota.
        codec_->thread_count = std::min(available_cores(), kMostThreads);
    }
    return check(avcodec_open2(codec_.get(), nullptr, nullptr));
}

Result<const AVFrame*> Input::next() {
    int status = 0;
    while ((status = avcodec_receive_frame(codec_.get(), frame_.get())) == AVERROR(EAGAIN))
        REDOUBT_TRY(feed_decoder());
    REDOUBT_TRY(check(status == AVERROR_EOF ? 0 : status));
    if (status == AVERROR_EOF) {
        if (!has_frames_) return invalid("it is empty");
        return nullptr;
    }
    if (frame_->decode_error_flags != 0 || (frame_->flags & AV_FRAME_FLAG_CORRUPT) != 0)
        return invalid("the file is damaged");
    has_frames_ = true;
    return frame_.get();
}

Result<> Input::feed_decoder() {
    do {
        av_packet_unref(packet_.get());
        const int status = av_read_frame(demuxer_.get(), packet_.get());
        if (status == AVERROR_EOF && is_video() && packets_due_ > 0) return invalid("the file is cut short");
        if (status == AVERROR_EOF) return check(avcodec_send_packet(codec_.get(), nullptr));
        REDOUBT_TRY(check(status));
        if (is_video() && (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0)
            return invalid("the file is damaged or cut short");
        if (packet_->stream_index == stream_->index) --packets_due_;
    } while (packet_->stream_index != stream_->index || packet_->size == 0);

    // A tag at either end of an MP3 can pass for a bad packet, and players skip it.
    constexpr int kMostTags = 2;
    const int status = avcodec_send_packet(codec_.get(), packet_.get());
    if (!is_video() && status == AVERROR_INVALIDDATA && ++bad_packets_ <= kMostTags) return {};
    return check(status);
}

Result<> Input::check(int status) const {
    if (file_->error < 0) return cannot_read(path_, {AVUNERROR(file_->error), std::generic_category()});
    if (status == AVERROR(ENOMEM)) return invalid("it needs more memory than there is");
    const std::string complaint = complaints_.first();
    if (status >= 0 && (complaint.empty() || !is_video())) return {};
    return invalid(fmt::format("the file is damaged, cut short or unsupported ({})",
                               complaint.empty() ? describe(status) : complaint));
}

Diagnostic Input::invalid(std::string_view problem) const {
    return {is_video() ? "video-invalid" : "sound-invalid",
            fmt::format("cannot read the {}: {}", is_video() ? "video" : "sound", problem),
            {path_}};
}

}  // namespace redoubt::libav
