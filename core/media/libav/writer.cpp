#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/media/libav/pixels.hpp"

extern "C" {
#include <libavutil/opt.h>
}

namespace redoubt::libav {
namespace {

/// A GIF counts in hundredths of a second.
constexpr int kGifRate = 100;

/// One of libav's muxers or encoders, with its options as "key=value,key=value".
struct Component {
    const char* name = nullptr;
    std::string options{};
};

struct Encoding {
    Component muxer;
    Component picture;
    AVPixelFormat pixel_format;
    Component sound{};
    AVSampleFormat sample_format = AV_SAMPLE_FMT_S16;
};

/// Thread counts are fixed, since the bytes of a file depend on them.
Encoding encoding_for(const VideoSettings& settings) {
    // The constant rate factor lies on a line from `worst` at a quality of 0 to `best` at 100.
    const auto crf = [&](int worst, int best) {
        return worst - ((worst - best) * settings.quality + 50) / 100;
    };
    // With its usual look-ahead and a frame for each thread, x264 would hold gigabytes of huge pictures.
    const bool is_huge = settings.size.area() > std::int64_t{4096} * 2304;
    // FFV1's level 3 has slices, which bring threads and checksums, but a sliver cannot be sliced.
    const bool is_sliver = std::min(settings.size.width, settings.size.height) < 8;
    switch (settings.format) {
        case VideoFormat::mp4:
            return {
                {"mp4", "movflags=+faststart"},
                {"libx264", fmt::format("crf={},threads=4,x264-params=cpu-independent=1,preset={}",
                                        crf(44, 12), is_huge ? "superfast,tune=zerolatency" : "veryfast")},
                AV_PIX_FMT_YUV420P,
                {"aac", "b=128000,aac_coder=fast"},
                AV_SAMPLE_FMT_FLTP};
        case VideoFormat::webm:
            return {{"webm"},
                    {"libvpx-vp9",
                     fmt::format(
                         "crf={},b=0,g={},threads=4,row-mt=1,deadline=realtime,cpu-used=7,lag-in-frames=0",
                         crf(63, 18), 8 * settings.fps)},
                    AV_PIX_FMT_YUV420P,
                    {"libopus", "b=96000,compression_level=5"}};
        case VideoFormat::gif:
            return {{"gif", "loop=0"}, {"gif", "gifflags=+offsetting+transdiff"}, AV_PIX_FMT_PAL8};
        case VideoFormat::mkv: break;
    }
    return {{"matroska"},
            {"ffv1", is_sliver ? "level=1,g=1" : "level=3,slicecrc=1,g=1,threads=4"},
            AV_PIX_FMT_0RGB32,
            {"flac"}};
}

/// Calls `use` with a component's options as a dictionary.
int with_options(const Component& component, const auto& use) {
    AVDictionary* dictionary = nullptr;
    int status = av_dict_parse_string(&dictionary, component.options.c_str(), "=", ",", 0);
    if (status >= 0) status = use(&dictionary);
    av_dict_free(&dictionary);
    return status;
}

void copy_samples(std::span<const Sample> samples, AVFrame& frame) {
    if (frame.format == AV_SAMPLE_FMT_S16) {
        std::memcpy(frame.data[0], samples.data(), samples.size_bytes());
        return;
    }
    auto* left = reinterpret_cast<float*>(frame.data[0]);
    auto* right = reinterpret_cast<float*>(frame.data[1]);
    for (const Sample sample : samples) {
        *left++ = static_cast<float>(sample.left) / 32768;
        *right++ = static_cast<float>(sample.right) / 32768;
    }
}

class Writer final : public VideoWriter {
public:
    Writer(VideoTarget target, VideoSettings settings)
        : target_(std::move(target)), settings_(std::move(settings)), encoding_(encoding_for(settings_)) {}

    Result<> open() {
        muxer_->oformat = av_guess_format(encoding_.muxer.name, nullptr, nullptr);
        muxer_->flags |= AVFMT_FLAG_BITEXACT;
        muxer_->opaque = &errors_;
        REDOUBT_TRY(open_picture());
        if (settings_.has_sound && encoding_.sound.name != nullptr) REDOUBT_TRY(open_sound());
        if (const int status = open_file(file_, target_.draft, AVIO_FLAG_WRITE); status < 0)
            return cannot_write(target_.path, to_error_code(status));
        muxer_->pb = file_.get();
        // To move an MP4's index to the front, the muxer opens the file again.
        muxer_->url = allocated(av_strdup(("file:" + target_.draft).c_str()));
        if (!settings_.comment.empty())
            REDOUBT_TRY(check(av_dict_set(&muxer_->metadata, "comment", settings_.comment.c_str(), 0)));
        return check(with_options(encoding_.muxer, [&](AVDictionary** options) {
            return avformat_write_header(muxer_.get(), options);
        }));
    }

    Size coded_size() const override {
        const auto [width, height] = settings_.size;
        return is_yuv() ? Size{width + width % 2, height + height % 2} : settings_.size;
    }

    void count_colours(const Image& frame) override {
        REDOUBT_ASSERT(frames_ == 0);
        if (is_gif()) palette_.count(frame);
    }

    Result<> add(const Image& frame, std::span<const Rect> changes, std::span<const Sample> sound) override {
        REDOUBT_ASSERT(frame.size() == settings_.size);
        if (is_gif() && frames_ == 0) {
            if (!palette_.has_counts()) palette_.count(frame);
            palette_.choose();
        }
        AVFrame& coded = *picture_.frame;
        REDOUBT_TRY(check(av_frame_make_writable(&coded)));
        for (const Rect& part : changes) convert_pixels(frame, part, palette_, coded);
        coded.pts = time_of(frames_++);
        REDOUBT_TRY(encode(picture_, &coded, time_of(frames_) - coded.pts));

        if (!sound_.codec) return {};
        queued_.insert(queued_.end(), sound.begin(), sound.end());
        return encode_sound(sound_.codec->frame_size);
    }

    Result<> finish() override {
        if (frames_ == 0)
            return Diagnostic{"cannot-encode", "a video needs at least one frame", {target_.path}};
        const std::int64_t last_duration = time_of(frames_) - picture_.frame->pts;
        if (is_gif()) REDOUBT_TRY(check(av_opt_set_int(muxer_->priv_data, "final_delay", last_duration, 0)));
        REDOUBT_TRY(encode(picture_, nullptr, 1));
        if (sound_.codec) {
            REDOUBT_TRY(encode_sound(1));
            REDOUBT_TRY(encode(sound_, nullptr, 0));
        }
        REDOUBT_TRY(check(av_write_trailer(muxer_.get())));
        muxer_->pb = nullptr;
        REDOUBT_TRY(check(avio_close(file_.release())));
        return target_.commit();
    }

private:
    /// One stream of the file, its encoder, and the frame that feeds it.
    struct Track {
        CodecPtr codec;
        FramePtr frame{allocated(av_frame_alloc())};
        AVStream* stream = nullptr;
    };

    bool is_gif() const { return settings_.format == VideoFormat::gif; }
    bool is_yuv() const { return encoding_.pixel_format == AV_PIX_FMT_YUV420P; }

    /// When a frame begins, in the encoder's time base. Each is rounded by itself, so errors never add up.
    std::int64_t time_of(std::int64_t frame) const {
        return is_gif() ? (frame * kGifRate + settings_.fps / 2) / settings_.fps : frame;
    }

    /// Opens an encoder, once `describe(codec, frame)` has said what goes into it.
    Result<> open_track(Track& track, const Component& encoder, const auto& describe) {
        const AVCodec* found = avcodec_find_encoder_by_name(encoder.name);
        if (found == nullptr || muxer_->oformat == nullptr)
            return Diagnostic{
                "no-encoder",
                fmt::format("this system's libav has no {}; install a full build of FFmpeg's libraries, such "
                            "as Debian's ffmpeg package, or choose another format",
                            found ? "writer for this format" : fmt::format("{} encoder", encoder.name)),
                {target_.path}};
        track.stream = allocated(avformat_new_stream(muxer_.get(), nullptr));
        track.codec.reset(allocated(avcodec_alloc_context3(found)));
        AVCodecContext& codec = *track.codec;
        codec.opaque = &errors_;
        codec.flags |= AV_CODEC_FLAG_BITEXACT;
        if ((muxer_->oformat->flags & AVFMT_GLOBALHEADER) != 0) codec.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        describe(codec, *track.frame);
        REDOUBT_TRY(check(with_options(
            encoder, [&](AVDictionary** options) { return avcodec_open2(&codec, nullptr, options); })));
        track.stream->time_base = codec.time_base;
        return check(avcodec_parameters_from_context(track.stream->codecpar, &codec));
    }

    Result<> open_picture() {
        REDOUBT_TRY(open_track(picture_, encoding_.picture, [&](AVCodecContext& codec, AVFrame& frame) {
            frame.width = codec.width = coded_size().width;
            frame.height = codec.height = coded_size().height;
            frame.format = codec.pix_fmt = encoding_.pixel_format;
            codec.time_base = {1, is_gif() ? kGifRate : settings_.fps};
            picture_.stream->avg_frame_rate = codec.framerate = {settings_.fps, 1};
            if (is_gif()) return;
            frame.colorspace = codec.colorspace = is_yuv() ? AVCOL_SPC_BT709 : AVCOL_SPC_RGB;
            frame.color_range = codec.color_range = is_yuv() ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
            frame.color_primaries = codec.color_primaries = AVCOL_PRI_BT709;
            frame.color_trc = codec.color_trc = is_yuv() ? AVCOL_TRC_BT709 : AVCOL_TRC_IEC61966_2_1;
            if (is_yuv()) frame.chroma_location = codec.chroma_sample_location = AVCHROMA_LOC_CENTER;
        }));
        return check(av_frame_get_buffer(picture_.frame.get(), 0));
    }

    Result<> open_sound() {
        REDOUBT_TRY(open_track(sound_, encoding_.sound, [&](AVCodecContext& codec, AVFrame& frame) {
            frame.sample_rate = codec.sample_rate = kSampleRate;
            frame.format = codec.sample_fmt = encoding_.sample_format;
            av_channel_layout_default(&codec.ch_layout, 2);
            av_channel_layout_default(&frame.ch_layout, 2);
            codec.time_base = {1, kSampleRate};
        }));
        sound_.frame->nb_samples = sound_.codec->frame_size;
        // Before libav 6, the WebM muxer makes room for the encoder's delay by moving the picture later too.
        const bool moves_picture = LIBAVFORMAT_VERSION_MAJOR < 60 && settings_.format == VideoFormat::webm;
        sound_.frame->pts = moves_picture ? sound_.codec->initial_padding : 0;
        return check(av_frame_get_buffer(sound_.frame.get(), 0));
    }

    /// Encodes a frame or, with none, what the encoder still holds. A packet lasts `duration` in the codec's
    /// time base unless the encoder says.
    Result<> encode(const Track& track, const AVFrame* frame, std::int64_t duration) {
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

    /// Encodes the queued sound in blocks of the encoder's size, while at least `least` samples remain.
    Result<> encode_sound(std::size_t least) {
        AVFrame& frame = *sound_.frame;
        std::span<const Sample> rest = queued_;
        while (rest.size() >= least) {
            REDOUBT_TRY(check(av_frame_make_writable(&frame)));
            frame.nb_samples = static_cast<int>(std::min<std::size_t>(rest.size(), sound_.codec->frame_size));
            copy_samples(rest.first(frame.nb_samples), frame);
            REDOUBT_TRY(encode(sound_, &frame, 0));
            frame.pts += frame.nb_samples;
            rest = rest.subspan(frame.nb_samples);
        }
        queued_.erase(queued_.begin(), queued_.end() - std::ssize(rest));
        return {};
    }

    /// Turns a negative status into an error.
    Result<> check(int status) const {
        if (file_ && file_->error < 0) return cannot_write(target_.path, to_error_code(file_->error));
        if (status >= 0) return {};
        return Diagnostic{
            "cannot-encode", "cannot encode the video: " + errors_.explain(status), {target_.path}};
    }

    VideoTarget target_;
    VideoSettings settings_;
    Encoding encoding_;
    ErrorLog errors_;
    FilePtr file_;
    std::unique_ptr<AVFormatContext, FreeWith<avformat_free_context>> muxer_{
        allocated(avformat_alloc_context())};
    PacketPtr packet_{allocated(av_packet_alloc())};

    Track picture_;
    Palette palette_;
    std::int64_t frames_ = 0;

    Track sound_;
    Sound queued_;
};

}  // namespace

Result<std::unique_ptr<VideoWriter>> create_video(const VideoTarget& target, const VideoSettings& settings) {
    auto writer = std::make_unique<Writer>(target, settings);
    REDOUBT_TRY(writer->open());
    return {std::move(writer)};
}

}  // namespace redoubt::libav
