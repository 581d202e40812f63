#include <algorithm>
#include <array>

#include "core/media/libav/decoder.hpp"

extern "C" {
#include <libavutil/opt.h>
#include <libswresample/swresample.h>
}

namespace redoubt::libav {
namespace {

using Resampler = std::unique_ptr<SwrContext, FreeWith<swr_free>>;

/// Null if libav cannot convert such samples.
Resampler resampler_for(const AVFrame& frame) {
    // A header can claim any rate, and the filter's size follows from it.
    if (frame.sample_rate < 1000 || frame.sample_rate > 768'000) return nullptr;
    AVChannelLayout stereo;
    av_channel_layout_default(&stereo, 2);
    AVChannelLayout given = frame.ch_layout;
    if (given.nb_channels <= 2 || given.order != AV_CHANNEL_ORDER_NATIVE)
        av_channel_layout_default(&given, frame.ch_layout.nb_channels);
    SwrContext* made = nullptr;
    swr_alloc_set_opts2(&made, &stereo, AV_SAMPLE_FMT_S16, kSampleRate, &given,
                        static_cast<AVSampleFormat>(frame.format), frame.sample_rate, 0, nullptr);
    Resampler resampler(made);
    if (!resampler) return nullptr;
    // Integers give the same sums on every CPU, and floats do not.
    av_opt_set_sample_fmt(made, "internal_sample_fmt", AV_SAMPLE_FMT_S32P, 0);
    // Left to itself, libav makes mono 3 dB quieter.
    constexpr std::array kBothSides{1.0, 1.0};
    if (given.nb_channels == 1) swr_set_matrix(made, kBothSides.data(), 1);
    return swr_init(made) < 0 ? nullptr : std::move(resampler);
}

/// Adds a frame to `sound` or, with none, what the resampler still holds.
void append(Sound& sound, SwrContext& resampler, const AVFrame* frame) {
    const int given = frame == nullptr ? 0 : frame->nb_samples;
    const int room = swr_get_out_samples(&resampler, given);
    if (room <= 0) return;
    const std::size_t had = sound.size();
    sound.resize(had + room);
    auto* out = reinterpret_cast<std::uint8_t*>(&sound[had]);
    const auto** in = frame == nullptr ? nullptr : const_cast<const std::uint8_t**>(frame->extended_data);
    sound.resize(had + std::max(0, swr_convert(&resampler, &out, room, in, given)));
}

}  // namespace

Result<Sound> read_sound(const std::string& path, int max_seconds) {
    Decoder decoder(path, AVMEDIA_TYPE_AUDIO);
    REDOUBT_TRY(decoder.open());
    const std::size_t most = static_cast<std::size_t>(max_seconds) * kSampleRate;
    Sound sound;
    std::array<int, 3> layout{};  // Two MP3s joined end to end can change it midway.
    Resampler resampler;
    while (sound.size() < most) {
        REDOUBT_TRY_ASSIGN(const AVFrame* frame, decoder.next());
        const std::array<int, 3> last = layout;
        if (frame != nullptr) layout = {frame->format, frame->sample_rate, frame->ch_layout.nb_channels};
        if (resampler && (frame == nullptr || layout != last)) append(sound, *resampler, nullptr);
        if (frame == nullptr) break;
        if (layout != last) resampler = resampler_for(*frame);
        if (!resampler) return decoder.invalid("its sample rate or channels cannot be converted");
        append(sound, *resampler, frame);
    }
    sound.resize(std::min(sound.size(), most));
    return sound;
}

}  // namespace redoubt::libav
