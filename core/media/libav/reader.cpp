#include <algorithm>

#include "core/media/libav/entry.hpp"
#include "core/media/libav/input.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

namespace redoubt::libav {
namespace {

/// All that the conversion of a frame depends on. Any of it can change in the middle of a video.
struct PixelLayout {
    Size size;
    AVPixelFormat format = AV_PIX_FMT_NONE;
    AVColorSpace matrix = AVCOL_SPC_UNSPECIFIED;
    AVColorRange range = AVCOL_RANGE_UNSPECIFIED;

    bool operator==(const PixelLayout&) const = default;
};

class Reader final : public VideoReader {
public:
    explicit Reader(const std::string& path) : input_(path, AVMEDIA_TYPE_VIDEO) {}

    Result<> open() { return input_.open(); }

    Result<const Image*> next() override {
        REDOUBT_TRY_ASSIGN(const AVFrame* frame, input_.next());
        if (frame == nullptr) return nullptr;
        const PixelLayout layout{{frame->width, frame->height},
                                 static_cast<AVPixelFormat>(frame->format),
                                 frame->colorspace,
                                 frame->color_range};
        if (layout != layout_) REDOUBT_TRY(prepare(layout));
        sws_scale(scaler_.get(), frame->data, frame->linesize, 0, frame->height, rgba_->data,
                  rgba_->linesize);
        copy_to_image();
        if (frame->best_effort_timestamp != AV_NOPTS_VALUE) {
            time_ms_ = av_rescale_q(frame->best_effort_timestamp, input_.time_base(), {1, 1000});
            if (!start_ms_) start_ms_ = time_ms_;
        }
        return &image_;
    }

    std::int64_t time_ms() const override { return av_sat_sub64(time_ms_, start_ms_.value_or(0)); }

private:
    struct FreeScaler {
        void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
    };

    Result<> prepare(const PixelLayout& layout);
    void copy_to_image();

    Input input_;
    PixelLayout layout_;
    std::unique_ptr<SwsContext, FreeScaler> scaler_;
    Frame rgba_;  ///< swscale writes past the ends of rows, so it cannot have the image itself.
    Image image_;
    std::optional<std::int64_t> start_ms_;
    std::int64_t time_ms_ = 0;
};

Result<> Reader::prepare(const PixelLayout& layout) {
    const auto [width, height] = layout.size;
    scaler_.reset(sws_getContext(width, height, layout.format, width, height, AV_PIX_FMT_RGBA,
                                 SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT, nullptr,
                                 nullptr, nullptr));
    if (!scaler_) return input_.invalid("its pixels are of a kind that libav cannot convert");
    // swscale numbers matrices as the tags do, and takes BT.601 for one that it does not know.
    const int* matrix = sws_getCoefficients(layout.matrix);
    constexpr int kUnchanged = 1 << 16;
    sws_setColorspaceDetails(scaler_.get(), matrix, layout.range == AVCOL_RANGE_JPEG ? 1 : 0, matrix, 1, 0,
                             kUnchanged, kUnchanged);

    rgba_.reset(allocated(av_frame_alloc()));
    rgba_->width = width;
    rgba_->height = height;
    rgba_->format = AV_PIX_FMT_RGBA;
    if (av_frame_get_buffer(rgba_.get(), 0) < 0) throw std::bad_alloc();
    image_ = Image(layout.size);
    layout_ = layout;
    return {};
}

void Reader::copy_to_image() {
    for (int y = 0; y < image_.height(); ++y) {
        const std::uint8_t* row = rgba_->data[0] + std::ptrdiff_t{y} * rgba_->linesize[0];
        std::copy_n(reinterpret_cast<const Colour*>(row), image_.width(), &image_.at(0, y));
    }
    if ((av_pix_fmt_desc_get(layout_.format)->flags & AV_PIX_FMT_FLAG_ALPHA) == 0) return;
    for (Colour& pixel : image_.pixels()) {
        if (pixel.a != 255) pixel = Colour{pixel.r, pixel.g, pixel.b, 255}.faded(pixel.a);
    }
}

}  // namespace

Result<std::unique_ptr<VideoReader>> open_video(const std::string& path) {
    auto reader = std::make_unique<Reader>(path);
    REDOUBT_TRY(reader->open());
    return {std::move(reader)};
}

}  // namespace redoubt::libav
