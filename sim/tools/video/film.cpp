#include "sim/tools/video/film.hpp"

#include <algorithm>

#include "core/debug/zone.hpp"
#include "sim/interface/event_memory.hpp"
#include "sim/tools/video/pipeline.hpp"

namespace redoubt {
namespace {

/// Plays on to a tick, in steps so short that the history forgets nothing before it is heard.
void advance_hearing(Playthrough& play, Tick target, SoundSource* sound) {
    if (sound == nullptr) {
        play.advance_with_events(target);
        return;
    }
    do {
        play.advance_with_events(std::min(target, play.tick() + kEventMemory));
        sound->hear(play.simulation());
    } while (play.tick() < target && !play.is_finished());
}

Result<> add_to_all(std::span<const VideoFile> files, const FilmFrame& frame) {
    REDOUBT_ZONE("encode");
    for (const VideoFile& file : files) {
        const std::span<const Sample> sound = frame.sound;
        REDOUBT_TRY(
            file.writer->add(frame.picture, frame.changes, file.settings.has_sound ? sound : sound.first(0)));
    }
    return {};
}

}  // namespace

Result<> study_colours(const RunSpec& spec, const FrameSchedule& schedule, PlayPainter painter,
                       std::span<const VideoFile> files) {
    constexpr std::int64_t kMostFrames = 36;
    const std::int64_t last = schedule.moving_frames() - 1;
    const std::int64_t gaps = std::min(last, kMostFrames - 1);
    Playthrough play(spec);
    for (std::int64_t i = 0; i <= gaps; ++i) {
        play.advance_with_events(schedule.tick_of(i == 0 ? 0 : last * i / gaps));
        REDOUBT_TRY_ASSIGN(const Image* picture, painter.draw(play));
        for (const VideoFile& file : files) REDOUBT_TRY(file.writer->study(*picture));
    }
    return {};
}

Result<> film_frames(const RunSpec& spec, const FrameSchedule& schedule, PlayPainter painter,
                     SoundSource* sound, std::span<const VideoFile> files, Progress& progress) {
    Playthrough play(spec);
    if (sound != nullptr) {
        play.advance_with_events(std::max(play.tick(), sound->earliest_audible()));
        sound->hear(play.simulation());
    }
    advance_hearing(play, schedule.from, sound);

    FramePipeline pipeline([&](const FilmFrame& frame) { return add_to_all(files, frame); });
    const Image* picture = nullptr;
    for (std::int64_t index = 0; index < schedule.frames(); ++index) {
        std::span<const Rect> changes;
        if (index == 0 || schedule.tick_of(index) != schedule.tick_of(index - 1)) {
            REDOUBT_TRY_ASSIGN(picture, painter.draw(play));
            changes = painter.changes();
        }
        REDOUBT_TRY_ASSIGN(FilmFrame* const frame, pipeline.acquire());
        frame->take(*picture, changes);
        // What happens between this frame's tick and the next one's is heard while this frame shows.
        advance_hearing(play, schedule.tick_of(index + 1), sound);
        if (sound != nullptr) {
            frame->sound.resize(schedule.samples_in(index));
            sound->render(frame->sound);
        }
        pipeline.submit();
        progress.advance();
    }
    return pipeline.finish();
}

}  // namespace redoubt
