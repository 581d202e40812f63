#include "cli/profile/encoding.hpp"

#include <algorithm>

#include "core/io/temporary_folder.hpp"
#include "sim/tools/video/formats.hpp"
#include "sim/tools/video/schedule.hpp"
#include "sim/village/skin/sounds.hpp"

namespace redoubt::cli {
namespace {

/// The writer keeps its file open, so the folder can go at once, and an interrupt leaves nothing behind.
Result<std::unique_ptr<VideoWriter>> create_nameless_video(const VideoSettings& settings) {
    REDOUBT_TRY_ASSIGN(const TemporaryFolder folder, TemporaryFolder::create());
    return create_video(folder / "film." + std::string(name_of(settings.format)), settings);
}

}  // namespace

Result<std::unique_ptr<Encoding>> Encoding::start(const Subject& subject, VideoFormat format,
                                                  ThreadProfile& profile) {
    std::unique_ptr<Encoding> encoding(new Encoding(profile));
    const Rendering& rendering = *subject.rendering;
    const bool is_gif = format == VideoFormat::gif;
    encoding->fps_ =
        std::clamp(static_cast<int>(kSecond / rendering.period), 1, is_gif ? kMaxGifFps : kMaxVideoFps);
    const VideoSettings settings{
        .format = format, .size = rendering.framing.view.size, .fps = encoding->fps_, .has_sound = !is_gif};
    REDOUBT_TRY_ASSIGN(encoding->writer_, create_nameless_video(settings));
    const Header& header = subject.spec.header;
    const Pace pace{.game = rendering.period.raw * encoding->fps_, .shown = kSecond.raw};
    SkinFiles none;
    if (!is_gif) encoding->soundtrack_.emplace(*header.game, load_sounds(none), header.start_tick(), pace);
    return encoding;
}

void Encoding::hear(const World& world) {
    REDOUBT_ZONE("hear");
    if (soundtrack_) soundtrack_->hear(world.globals, world.history.recent());
}

Result<> Encoding::prepare(const Image& picture, std::span<const Rect> changes) {
    if (!pipeline_) pipeline_.emplace([this](const FilmFrame& frame) { return encode(frame); });
    REDOUBT_TRY_ASSIGN(FilmFrame* const frame, pipeline_->acquire());
    REDOUBT_ZONE("film");
    // The warm-up has drawn before the first frame, but the encoder has not seen that.
    const Rect whole = picture.bounds();
    frame->take(picture, submitted_ == 0 ? std::span(&whole, 1) : changes);
    if (!soundtrack_) return {};
    frame->sound.resize(Schedule{.fps = fps_}.samples_in(submitted_));
    soundtrack_->render(frame->sound);
    return {};
}

void Encoding::submit(Tick tick, double ready_ns) {
    tickets_[submitted_++ % tickets_.size()] = {tick, ready_ns};
    pipeline_->submit();
}

Result<> Encoding::pause() {
    if (!pipeline_) return {};
    Result<> finished = pipeline_->finish();
    pipeline_.reset();
    return finished;
}

Result<> Encoding::encode(const FilmFrame& frame) {
    const Ticket& ticket = tickets_[encoded_++ % tickets_.size()];
    const profile::Recorder::Scope scope(profile_.recorder, profile::Recorder::Wants::zones);
    {
        REDOUBT_ZONE("encode");
        REDOUBT_TRY(writer_->add(frame.picture, frame.changes, frame.sound));
    }
    profile_.ready_ns = ticket.ready_ns;
    profile::mark_frame(ticket.tick.raw);
    return {};
}

}  // namespace redoubt::cli
