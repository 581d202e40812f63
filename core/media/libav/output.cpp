#include "core/media/libav/output.hpp"

#include <fmt/format.h>

#include "core/io/file_error.hpp"

extern "C" {
#include <libavutil/opt.h>
}

namespace redoubt::libav {
namespace {

/// Calls `use` with the options as a dictionary.
int with_options(const std::string& options, const auto& use) {
    AVDictionary* dictionary = nullptr;
    int status = av_dict_parse_string(&dictionary, options.c_str(), "=", ",", 0);
    if (status >= 0) status = use(&dictionary);
    av_dict_free(&dictionary);
    return status;
}

Diagnostic not_installed(const std::string& path, std::string_view part) {
    return {"no-encoder",
            fmt::format("this system's libav has no {}; install a full build of FFmpeg's libraries, such as "
                        "Debian's ffmpeg package, or choose another format",
                        part),
            {path}};
}

}  // namespace

Output::Output(std::string path, const char* muxer)
    : path_(std::move(path)), muxer_(allocated(avformat_alloc_context())) {
    muxer_->oformat = av_guess_format(muxer, nullptr, nullptr);
    muxer_->flags |= AVFMT_FLAG_BITEXACT;
    muxer_->opaque = &complaints_;
}

Result<Track> Output::add_track(const char* encoder) {
    const AVCodec* found = avcodec_find_encoder_by_name(encoder);
    if (found == nullptr) return not_installed(path_, fmt::format("{} encoder", encoder));
    if (muxer_->oformat == nullptr) return not_installed(path_, "writer for this format");
    Track track{Codec(allocated(avcodec_alloc_context3(found))), Frame(allocated(av_frame_alloc())),
                allocated(avformat_new_stream(muxer_.get(), nullptr))};
    track.codec->opaque = &complaints_;
    track.codec->flags |= AV_CODEC_FLAG_BITEXACT;
    if ((muxer_->oformat->flags & AVFMT_GLOBALHEADER) != 0) track.codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    return track;
}

Result<> Output::open_track(Track& track, const std::string& options) const {
    REDOUBT_TRY(check(with_options(
        options, [&](AVDictionary** given) { return avcodec_open2(track.codec.get(), nullptr, given); })));
    track.stream->time_base = track.codec->time_base;
    return check(avcodec_parameters_from_context(track.stream->codecpar, track.codec.get()));
}

Result<> Output::begin(const std::string& draft, const std::string& options, const std::string& comment) {
    if (const int status = open_file(file_, draft, AVIO_FLAG_WRITE); status < 0)
        return cannot_write(path_, {AVUNERROR(status), std::generic_category()});
    muxer_->pb = file_.get();
    // To move an MP4's index to the front, the muxer opens the file again.
    muxer_->url = allocated(av_strdup(("file:" + draft).c_str()));
    if (!comment.empty()) REDOUBT_TRY(check(av_dict_set(&muxer_->metadata, "comment", comment.c_str(), 0)));
    return check(with_options(
        options, [&](AVDictionary** given) { return avformat_write_header(muxer_.get(), given); }));
}

Result<> Output::write(Track& track, std::int64_t duration) {
    return encode(track, track.frame.get(), duration);
}

Result<> Output::flush(Track& track, std::int64_t duration) { return encode(track, nullptr, duration); }

Result<> Output::encode(Track& track, const AVFrame* frame, std::int64_t duration) {
    REDOUBT_TRY(check(avcodec_send_frame(track.codec.get(), frame)));
    while (true) {
        const int status = avcodec_receive_packet(track.codec.get(), packet_.get());
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return {};
        REDOUBT_TRY(check(status));
        if (packet_->duration == 0) packet_->duration = duration;
        // The muxer chose its own time base when it wrote the header.
        av_packet_rescale_ts(packet_.get(), track.codec->time_base, track.stream->time_base);
        packet_->stream_index = track.stream->index;
        REDOUBT_TRY(check(av_interleaved_write_frame(muxer_.get(), packet_.get())));
    }
}

Result<> Output::end() {
    REDOUBT_TRY(check(av_write_trailer(muxer_.get())));
    muxer_->pb = nullptr;
    return check(avio_close(file_.release()));
}

Result<> Output::check(int status) const {
    if (file_ && file_->error < 0)
        return cannot_write(path_, {AVUNERROR(file_->error), std::generic_category()});
    if (status >= 0) return {};
    const std::string complaint = complaints_.first();
    return Diagnostic{"cannot-encode",
                      "cannot encode the video: " + (complaint.empty() ? describe(status) : complaint),
                      {path_}};
}

void Output::set_muxer_option(const char* name, std::int64_t value) {
    const int status = av_opt_set_int(muxer_->priv_data, name, value, 0);
    REDOUBT_ASSERT(status >= 0);
}

}  // namespace redoubt::libav
