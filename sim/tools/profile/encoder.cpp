#include "sim/tools/profile/encoder.hpp"

#include <algorithm>

#include "core/io/temporary_folder.hpp"
#include "core/math/integer.hpp"

namespace redoubt::measure {
namespace {

/// The writer keeps its file open, so the folder can go at once, and an interrupt leaves nothing behind.
Result<std::unique_ptr<VideoWriter>> create_nameless_video(const VideoSettings& settings) {
    REDOUBT_TRY_ASSIGN(const TemporaryFolder folder, TemporaryFolder::create());
    return create_video(
        folder / "film" + std::string(kVideoExtensions[static_cast<std::size_t>(settings.format)]), settings);
}

}  // namespace

Result<std::unique_ptr<TimedEncoder>> TimedEncoder::start(const BarePlay& bare, VideoFormat format,
                                                          ThreadProfile& profile) {
    std::unique_ptr<TimedEncoder> encoder(new TimedEncoder(profile));
    const Drawing& drawing = *bare.drawing;
    const Tick second = bare.header.game->tick_rate().second;
    const bool is_gif = format == VideoFormat::gif;
    encoder->fps_ =
        std::clamp(static_cast<int>(second / drawing.period), 1, is_gif ? kMaxGifFps : kMaxVideoFps);
    const Pace pace{.game = drawing.period.raw * encoder->fps_, .shown = second.raw};
    if (!is_gif) encoder->sound_ = drawing.assets->sound(bare.header.game, bare.header.start_tick(), pace);
    const VideoSettings settings{.format = format,
                                 .size = drawing.framing.view.size,
                                 .fps = encoder->fps_,
                                 .has_sound = encoder->sound_ != nullptr};
    REDOUBT_TRY_ASSIGN(encoder->writer_, create_nameless_video(settings));
    return encoder;
}

void TimedEncoder::hear(const Simulation& simulation) {
    REDOUBT_ZONE("hear");
    if (sound_) sound_->hear(simulation);
}

Result<> TimedEncoder::prepare(const Image& picture, std::span<const Rect> changes) {
    if (!pipeline_) pipeline_.emplace([this](const FilmFrame& frame) { return encode(frame); });
    REDOUBT_TRY_ASSIGN(FilmFrame* const frame, pipeline_->acquire());
    REDOUBT_ZONE("film");
    // The warm-up has drawn before the first frame, but the encoder has not seen that.
    const Rect whole = picture.bounds();
    frame->take(picture, submitted_ == 0 ? std::span(&whole, 1) : changes);
    if (!sound_) return {};
    frame->sound.resize(even_share(kSampleRate, fps_, submitted_));
    sound_->render(frame->sound);
    return {};
}

void TimedEncoder::submit(Tick tick, double ready_ns) {
    queued_[submitted_++ % queued_.size()] = {tick, ready_ns};
    pipeline_->submit();
}

Result<> TimedEncoder::pause() {
    if (!pipeline_) return {};
    Result<> finished = pipeline_->finish();
    pipeline_.reset();
    return finished;
}

Result<> TimedEncoder::encode(const FilmFrame& frame) {
    const auto [tick, ready_ns] = queued_[encoded_++ % queued_.size()];
    const profile::Recorder::Scope scope(profile_.recorder, profile::Recorder::Wants::zones);
    {
        REDOUBT_ZONE("encode");
        REDOUBT_TRY(writer_->add(frame.picture, frame.changes, frame.sound));
    }
    profile_.ready_ns = ready_ns;
    profile::mark_frame(tick.raw);
    return {};
}

}  // namespace redoubt::measure
