#include "core/media/libav/decoder.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/process/cores.hpp"

extern "C" {
#include <libavutil/crc.h>
}

namespace redoubt::libav {
namespace {

constexpr std::string_view kCutShort = "the file is cut short";

/// libav takes a WAV or an AVI that is shorter than it says for one that was streamed. Those claim a huge
/// length, though. Some programs count the first eight bytes in it too.
bool is_cut_riff(AVIOContext& file) {
    if (file.seekable == 0) return false;
    const std::int64_t length = avio_rl32(&file) == MKTAG('R', 'I', 'F', 'F') ? avio_rl32(&file) : 0;
    avio_seek(&file, 0, SEEK_SET);
    return length > avio_size(&file) && length < 0x7fff0000;
}

/// One of Matroska's numbers of variable length. The unknown length of a streamed element reads as 0.
std::int64_t read_ebml_number(AVIOContext& file) {
    const auto first = static_cast<std::uint8_t>(avio_r8(&file));
    const int more = std::countl_zero(static_cast<std::uint8_t>(first | 1));
    std::int64_t number = first & (0x7f >> more);
    for (int i = 0; i < more; ++i) number = number << 8 | avio_r8(&file);
    return number == (std::int64_t{1} << (7 * (more + 1))) - 1 ? 0 : number;
}

/// libav checks neither a Matroska file's length nor the checksums of its tracks and clusters.
bool is_damaged_matroska(AVIOContext& file) {
    constexpr std::int64_t kSegment = 0x8538067;
    constexpr std::array<std::int64_t, 2> kTracksAndCluster{0x654ae6b, 0xf43b675};
    constexpr unsigned kChecksumOpening = 0xbf84;
    std::array<std::uint8_t, 4096> block{};
    for (std::int64_t end = 0, size = avio_size(&file);
         end < size && avio_seek(&file, end, SEEK_SET) == end;) {
        const std::int64_t id = read_ebml_number(file);
        const std::int64_t length = read_ebml_number(file);
        if (id == kSegment && avio_tell(&file) + length > size) return true;
        end = avio_tell(&file) + (id == kSegment ? 0 : length);
        if (std::ranges::count(kTracksAndCluster, id) == 0 || avio_rb16(&file) != kChecksumOpening) continue;
        const std::uint32_t stated = avio_rl32(&file);
        std::uint32_t sum = ~0U;
        const auto wanted = [&] {
            return static_cast<int>(std::min(end - avio_tell(&file), std::ssize(block)));
        };
        for (int got = 0; wanted() > 0 && (got = avio_read(&file, block.data(), wanted())) > 0;)
            sum = av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), sum, block.data(), got);
        if (avio_tell(&file) == end && ~sum != stated) return true;
    }
    return false;
}

/// libav takes a cut between two packets for the end, even if the file's index lists more.
bool lists_missing_packet(AVStream& stream, std::int64_t file_size) {
    const AVIndexEntry* last =
        avformat_index_get_entry(&stream, avformat_index_get_entries_count(&stream) - 1);
    return last != nullptr && file_size > 0 && last->pos > file_size - last->size;
}

/// For a demuxer that has come to an end. That of GIFs stops at a cut as quietly as at the closing bytes.
bool is_cut_gif(AVFormatContext& demuxer) {
    return std::string_view(demuxer.iformat->name) == "gif" && avio_skip(demuxer.pb, -2) >= 0 &&
           avio_rb16(demuxer.pb) != ';';
}

}  // namespace

Result<> Decoder::open() {
    if (const int status = open_file(file_, path_, AVIO_FLAG_READ); status < 0)
        return cannot_read(path_, to_error_code(status));
    if (is_cut_riff(*file_)) return invalid(kCutShort);
    REDOUBT_TRY(open_demuxer());
    return open_codec();
}

Result<> Decoder::open_demuxer() {
    // With no name to go by, the content alone tells the format.
    const AVInputFormat* format = nullptr;
    if (av_probe_input_buffer2(file_.get(), &format, "", nullptr, 0, 0) < 0) {
        REDOUBT_TRY(check(0));
        return invalid("the file is in no known format");
    }
    if (std::string_view(format->name).starts_with("matroska") && file_->seekable != 0) {
        if (is_damaged_matroska(*file_)) return invalid("the file is damaged or cut short");
        avio_seek(file_.get(), 0, SEEK_SET);
    }
    AVFormatContext* demuxer = allocated(avformat_alloc_context());
    demuxer->pb = file_.get();
    demuxer->opaque = &errors_;
    demuxer->protocol_whitelist = allocated(av_strdup("none"));
    const int status = avformat_open_input(&demuxer, "", format, nullptr);
    demuxer_.reset(demuxer);
    REDOUBT_TRY(check(status));
    // This decodes the first frames an extra time, so it is kept for formats that do not list their streams.
    if ((demuxer->ctx_flags & AVFMTCTX_NOHEADER) != 0)
        return check(avformat_find_stream_info(demuxer, nullptr));
    return {};
}

Result<> Decoder::open_codec() {
    for (AVStream* stream : std::span(demuxer_->streams, demuxer_->nb_streams)) {
        if (lists_missing_packet(*stream, avio_size(file_.get()))) return invalid(kCutShort);
        const bool is_cover = (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
        if (stream_ == nullptr && stream->codecpar->codec_type == type_ && !is_cover) stream_ = stream;
    }
    if (stream_ == nullptr) return invalid(is_video() ? "the file has no picture" : "the file has no sound");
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
    codec_->opaque = &errors_;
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

Result<const AVFrame*> Decoder::next() {
    int status = 0;
    while ((status = avcodec_receive_frame(codec_.get(), frame_.get())) == AVERROR(EAGAIN))
        REDOUBT_TRY(feed_codec());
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

Result<> Decoder::feed_codec() {
    do {
        const int status = errors_.read_packet(*demuxer_, *packet_);
        if (status == AVERROR_EOF && is_cut_gif(*demuxer_)) return invalid(kCutShort);
        if (status == AVERROR_EOF) return check(avcodec_send_packet(codec_.get(), nullptr));
        REDOUBT_TRY(check(status));
        if (is_video() && (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0)
            return invalid("the file is damaged or cut short");
    } while (packet_->stream_index != stream_->index || packet_->size == 0);

    // A tag at either end of an MP3 can pass for a bad packet, and players skip it.
    constexpr int kMostTags = 2;
    const int status = avcodec_send_packet(codec_.get(), packet_.get());
    if (!is_video() && status == AVERROR_INVALIDDATA && ++bad_packets_ <= kMostTags) return {};
    return check(status);
}

Result<> Decoder::check(int status) const {
    if (file_->error < 0) return cannot_read(path_, to_error_code(file_->error));
    if (status == AVERROR(ENOMEM)) return invalid("it needs more memory than there is");
    const std::string problem = errors_.explain(status);
    if (status >= 0 && (problem.empty() || !is_video())) return {};
    return invalid(fmt::format("the file is damaged, cut short or unsupported ({})", problem));
}

Diagnostic Decoder::invalid(std::string_view problem) const {
    return {is_video() ? "video-invalid" : "sound-invalid",
            fmt::format("cannot read the {}: {}", is_video() ? "video" : "sound", problem),
            {path_}};
}

}  // namespace redoubt::libav
