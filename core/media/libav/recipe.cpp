#include "core/media/libav/recipe.hpp"

#include <algorithm>

#include <fmt/format.h>

// Thread counts are fixed, since the bytes of a file depend on them.
namespace redoubt::libav {
namespace {

/// The constant rate factor for a quality, on a line from `worst` at 0 to `best` at 100.
int rate_factor(int quality, int worst, int best) { return worst - ((worst - best) * quality + 50) / 100; }

Recipe mp4(const VideoSettings& settings) {
    // With its usual look-ahead and a frame for each thread, x264 would hold gigabytes of huge pictures.
    const bool is_huge = settings.size.area() > std::int64_t{4096} * 2304;
    return {.muxer = "mp4",
            .muxer_options = "movflags=+faststart",
            .picture_encoder = "libx264",
            .picture_options = fmt::format("crf={},threads=4,x264-params=cpu-independent=1,{}",
                                           rate_factor(settings.quality, 44, 12),
                                           is_huge ? "preset=superfast,tune=zerolatency" : "preset=veryfast"),
            .pixel_format = AV_PIX_FMT_YUV420P,
            .sound_encoder = "aac",
            .sound_options = "b=128000,aac_coder=fast",
            .sample_format = AV_SAMPLE_FMT_FLTP};
}

Recipe webm(const VideoSettings& settings) {
    return {.muxer = "webm",
            .picture_encoder = "libvpx-vp9",
            .picture_options = fmt::format("crf={},b=0,g={},threads=4,row-mt=1,deadline=realtime,cpu-used=7,"
                                           "lag-in-frames=0",
                                           rate_factor(settings.quality, 63, 18), 8 * settings.fps),
            .pixel_format = AV_PIX_FMT_YUV420P,
            .sound_encoder = "libopus",
            .sound_options = "b=96000,compression_level=5"};
}

Recipe gif() {
    return {.muxer = "gif",
            .muxer_options = "loop=0",
            .picture_encoder = "gif",
            .picture_options = "gifflags=+offsetting+transdiff",
            .pixel_format = AV_PIX_FMT_PAL8};
}

Recipe mkv(const VideoSettings& settings) {
    // Level 3 has slices, which bring threads and checksums, but a sliver of a picture cannot be sliced.
    const bool is_sliver = std::min(settings.size.width, settings.size.height) < 8;
    return {.muxer = "matroska",
            .picture_encoder = "ffv1",
            .picture_options = is_sliver ? "level=1,g=1" : "level=3,slicecrc=1,g=1,threads=4",
            .pixel_format = AV_PIX_FMT_0RGB32,
            .sound_encoder = "flac"};
}

}  // namespace

Recipe recipe_for(const VideoSettings& settings) {
    if (settings.format == VideoFormat::mp4) return mp4(settings);
    if (settings.format == VideoFormat::webm) return webm(settings);
    return settings.format == VideoFormat::gif ? gif() : mkv(settings);
}

}  // namespace redoubt::libav
