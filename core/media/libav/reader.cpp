#include <algorithm>
#include <bit>
#include <tuple>

#include "core/media/libav/decoder.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

namespace redoubt::libav {
namespace {

/// All that the conversion of a frame depends on. Any of it can change in the middle of a video.
auto pixel_layout_of(const AVFrame& frame) {
    // A damaged file can leave any number in these enums.
    return std::tuple(frame.width, frame.height, frame.format, std::bit_cast<int>(frame.colorspace),
                      std::bit_cast<int>(frame.color_range));
}

class Reader final : public VideoReader {
public:
    explicit Reader(const std::string& path) : decoder_(path, AVMEDIA_TYPE_VIDEO) {}

    Result<> open() { return decoder_.open(); }

    Result<const Image*> next() override {
        REDOUBT_TRY_ASSIGN(const AVFrame* frame, decoder_.next());
        if (frame == nullptr) return nullptr;
        if (!scaler_ || pixel_layout_of(*frame) != layout_) REDOUBT_TRY(prepare_for(*frame));
        convert(*frame);
        if (frame->best_effort_timestamp != AV_NOPTS_VALUE) {
            time_ms_ = av_rescale_q(frame->best_effort_timestamp, decoder_.time_base(), {1, 1000});
            if (!start_ms_) start_ms_ = time_ms_;
        }
        return &image_;
    }

    std::int64_t time_ms() const override { return av_sat_sub64(time_ms_, start_ms_.value_or(0)); }

private:
    Result<> prepare_for(const AVFrame& frame) {
        const auto [width, height, format, colour_space, range] = layout_ = pixel_layout_of(frame);
        constexpr int kExact = SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT;
        scaler_.reset(sws_getContext(width, height, static_cast<AVPixelFormat>(format), width, height,
                                     AV_PIX_FMT_RGBA, kExact, nullptr, nullptr, nullptr));
        if (!scaler_) return decoder_.invalid("libav cannot convert its pixel format");
        // swscale numbers matrices as the tags do, and takes BT.601 for one that it does not know.
        const int* matrix = sws_getCoefficients(colour_space);
        constexpr int kUnchanged = 1 << 16;
        sws_setColorspaceDetails(scaler_.get(), matrix, range == AVCOL_RANGE_JPEG ? 1 : 0, matrix, 1, 0,
                                 kUnchanged, kUnchanged);

        rgba_.reset(allocated(av_frame_alloc()));
        rgba_->width = width;
        rgba_->height = height;
        rgba_->format = AV_PIX_FMT_RGBA;
        if (av_frame_get_buffer(rgba_.get(), 0) < 0) throw std::bad_alloc();
        image_ = Image({width, height});
        return {};
    }

    void convert(const AVFrame& frame) {
        sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, rgba_->data, rgba_->linesize);
        for (int y = 0; y < image_.height(); ++y) {
            const std::uint8_t* row = rgba_->data[0] + std::ptrdiff_t{y} * rgba_->linesize[0];
            std::copy_n(reinterpret_cast<const Colour*>(row), image_.width(), &image_.at(0, y));
        }
        const auto format = static_cast<AVPixelFormat>(frame.format);
        if ((av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_ALPHA) == 0) return;
        for (Colour& pixel : image_.pixels()) {
            if (pixel.a != 255) pixel = Colour{pixel.r, pixel.g, pixel.b, 255}.faded(pixel.a);
        }
    }

    Decoder decoder_;
    decltype(pixel_layout_of({})) layout_;
    std::unique_ptr<SwsContext, FreeWith<sws_freeContext>> scaler_;
    FramePtr rgba_;  ///< swscale writes past the ends of rows, so it cannot have the image itself.
    Image image_;
    std::optional<std::int64_t> start_ms_;
    std::int64_t time_ms_ = 0;
};

}  // namespace

Result<std::unique_ptr<VideoReader>> open_video(const std::string& path) {
    auto reader = std::make_unique<Reader>(path);
    REDOUBT_TRY(reader->open());
    return {std::move(reader)};
}

}  // namespace redoubt::libav
