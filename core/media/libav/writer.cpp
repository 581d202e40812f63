#include <algorithm>
#include <cstring>

#include "core/media/libav/entry.hpp"
#include "core/media/libav/output.hpp"
#include "core/media/libav/pixels.hpp"
#include "core/media/libav/recipe.hpp"

namespace redoubt::libav {
namespace {

/// A GIF counts in hundredths of a second.
constexpr int kGifRate = 100;

/// When a frame of a GIF begins. Each time is rounded by itself, so that errors never add up.
std::int64_t gif_time(std::int64_t frame, int fps) { return (frame * kGifRate + fps / 2) / fps; }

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
    Writer(const std::string& path, const VideoSettings& settings)
        : path_(path), settings_(settings), recipe_(recipe_for(settings)), output_(path, recipe_.muxer) {}

    Result<> open(const std::string& draft) {
        REDOUBT_TRY(open_picture());
        if (settings_.has_sound && recipe_.sound_encoder != nullptr) REDOUBT_TRY(open_sound());
        return output_.begin(draft, recipe_.muxer_options, settings_.comment);
    }

    Size coded_size() const override {
        const auto [width, height] = settings_.size;
        if (recipe_.pixel_format != AV_PIX_FMT_YUV420P) return settings_.size;
        return {width + width % 2, height + height % 2};
    }

    Result<> study(const Image& frame) override {
        REDOUBT_ASSERT(frames_ == 0);
        if (is_gif()) colours_.add(frame);
        return {};
    }

    Result<> add(const Image& frame, std::span<const Rect> changes, std::span<const Sample> sound) override;
    Result<> finish() override;

private:
    bool is_gif() const { return settings_.format == VideoFormat::gif; }

    /// When a frame begins, in the encoder's time base.
    std::int64_t time_of(std::int64_t frame) const {
        return is_gif() ? gif_time(frame, settings_.fps) : frame;
    }

    Result<> open_picture();
    Result<> open_sound();

    /// Encodes the queued sound in blocks of the encoder's size, while at least `least` samples remain.
    Result<> write_sound(std::size_t least);

    std::string path_;
    VideoSettings settings_;
    Recipe recipe_;
    Output output_;

    Track picture_;
    ColourCounts colours_;
    PixelConverter converter_;
    std::int64_t frames_ = 0;

    Track sound_;
    Sound queued_;
};

Result<> Writer::open_picture() {
    REDOUBT_TRY_ASSIGN(picture_, output_.add_track(recipe_.picture_encoder));
    AVCodecContext& codec = *picture_.codec;
    AVFrame& frame = *picture_.frame;
    frame.width = codec.width = coded_size().width;
    frame.height = codec.height = coded_size().height;
    frame.format = codec.pix_fmt = recipe_.pixel_format;
    codec.time_base = {1, is_gif() ? kGifRate : settings_.fps};
    picture_.stream->avg_frame_rate = codec.framerate = {settings_.fps, 1};
    if (!is_gif()) {
        const bool is_yuv = codec.pix_fmt == AV_PIX_FMT_YUV420P;
        frame.colorspace = codec.colorspace = is_yuv ? AVCOL_SPC_BT709 : AVCOL_SPC_RGB;
        frame.color_range = codec.color_range = is_yuv ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
        frame.color_primaries = codec.color_primaries = AVCOL_PRI_BT709;
        frame.color_trc = codec.color_trc = is_yuv ? AVCOL_TRC_BT709 : AVCOL_TRC_IEC61966_2_1;
        if (is_yuv) frame.chroma_location = codec.chroma_sample_location = AVCHROMA_LOC_CENTER;
    }
    REDOUBT_TRY(output_.open_track(picture_, recipe_.picture_options));
    return output_.check(av_frame_get_buffer(&frame, 0));
}

Result<> Writer::open_sound() {
    REDOUBT_TRY_ASSIGN(sound_, output_.add_track(recipe_.sound_encoder));
    AVCodecContext& codec = *sound_.codec;
    AVFrame& frame = *sound_.frame;
    frame.sample_rate = codec.sample_rate = kSampleRate;
    frame.format = codec.sample_fmt = recipe_.sample_format;
    av_channel_layout_default(&codec.ch_layout, 2);
    av_channel_layout_default(&frame.ch_layout, 2);
    codec.time_base = {1, kSampleRate};
    REDOUBT_TRY(output_.open_track(sound_, recipe_.sound_options));
    frame.nb_samples = codec.frame_size;
    // Before libav 6, the WebM muxer makes room for the encoder's delay by moving the picture later too.
    const bool moves_picture = LIBAVFORMAT_VERSION_MAJOR < 60 && settings_.format == VideoFormat::webm;
    frame.pts = moves_picture ? codec.initial_padding : 0;
    return output_.check(av_frame_get_buffer(&frame, 0));
}

Result<> Writer::add(const Image& frame, std::span<const Rect> changes, std::span<const Sample> sound) {
    REDOUBT_ASSERT(frame.size() == settings_.size);
    if (is_gif() && frames_ == 0) {
        if (colours_.empty()) colours_.add(frame);
        converter_.set_palette(Palette(colours_.choose_palette()));
    }
    REDOUBT_TRY(output_.check(av_frame_make_writable(picture_.frame.get())));
    converter_.convert(frame, changes, *picture_.frame);
    picture_.frame->pts = time_of(frames_++);
    REDOUBT_TRY(output_.write(picture_, time_of(frames_) - picture_.frame->pts));

    if (!sound_.codec) return {};
    queued_.insert(queued_.end(), sound.begin(), sound.end());
    return write_sound(sound_.codec->frame_size);
}

Result<> Writer::write_sound(std::size_t least) {
    AVFrame& frame = *sound_.frame;
    std::span<const Sample> rest = queued_;
    while (rest.size() >= least) {
        REDOUBT_TRY(output_.check(av_frame_make_writable(&frame)));
        frame.nb_samples = static_cast<int>(std::min<std::size_t>(rest.size(), sound_.codec->frame_size));
        copy_samples(rest.first(frame.nb_samples), frame);
        REDOUBT_TRY(output_.write(sound_, 0));
        frame.pts += frame.nb_samples;
        rest = rest.subspan(frame.nb_samples);
    }
    queued_.erase(queued_.begin(), queued_.end() - std::ssize(rest));
    return {};
}

Result<> Writer::finish() {
    if (frames_ == 0) return Diagnostic{"cannot-encode", "a video needs at least one frame", {path_}};
    if (is_gif()) output_.set_muxer_option("final_delay", time_of(frames_) - picture_.frame->pts);
    REDOUBT_TRY(output_.flush(picture_, 1));
    if (sound_.codec) {
        REDOUBT_TRY(write_sound(1));
        REDOUBT_TRY(output_.flush(sound_, 0));
    }
    return output_.end();
}

}  // namespace

Result<std::unique_ptr<VideoWriter>> create_video(const std::string& path, const std::string& draft,
                                                  const VideoSettings& settings) {
    auto writer = std::make_unique<Writer>(path, settings);
    REDOUBT_TRY(writer->open(draft));
    return {std::move(writer)};
}

}  // namespace redoubt::libav
