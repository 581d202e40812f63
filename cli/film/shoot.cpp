#include "cli/film/shoot.hpp"

#include <algorithm>

#include "cli/film/pipeline.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "core/debug/zone.hpp"

namespace redoubt::cli {
namespace {

/// Plays on to a tick, in steps so short that the history forgets nothing before it is heard.
void advance_hearing(Playback& playback, Tick target, Soundtrack* soundtrack) {
    if (soundtrack == nullptr) {
        playback.advance_to_see(target);
        return;
    }
    const World& world = playback.play().world();
    do {
        playback.advance_to_see(std::min(target, world.tick() + kEventMemory));
        soundtrack->hear(world.globals, world.history.recent());
    } while (world.tick() < target && !playback.play().is_finished());
}

Result<> add_to_all(std::span<const Reel> reels, const Frame& frame) {
    REDOUBT_ZONE("encode");
    for (const Reel& reel : reels) {
        const std::span<const Sample> sound = frame.sound;
        REDOUBT_TRY(
            reel.writer->add(frame.picture, frame.changes, reel.settings.has_sound ? sound : sound.first(0)));
    }
    return {};
}

}  // namespace

Result<> study_colours(const RunSpec& spec, const Schedule& schedule, Easel easel,
                       std::span<const Reel> reels) {
    constexpr std::int64_t kMostFrames = 36;
    const std::int64_t last = schedule.moving_frames() - 1;
    const std::int64_t gaps = std::min(last, kMostFrames - 1);
    WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
    for (std::int64_t i = 0; i <= gaps; ++i) {
        playback.advance_to_see(schedule.tick_of(i == 0 ? 0 : last * i / gaps));
        REDOUBT_TRY_ASSIGN(const Image* picture, easel.draw(playback));
        for (const Reel& reel : reels) REDOUBT_TRY(reel.writer->study(*picture));
    }
    return {};
}

Result<> shoot(const RunSpec& spec, const Schedule& schedule, Easel easel, Soundtrack* soundtrack,
               std::span<const Reel> reels, Progress& progress) {
    WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
    if (soundtrack != nullptr) {
        playback.advance_to_see(std::max(playback.play().tick(), soundtrack->earliest_audible()));
        soundtrack->hear(playback.play().world().globals, playback.play().world().history.recent());
    }
    advance_hearing(playback, schedule.from, soundtrack);

    Pipeline pipeline([&](const Frame& frame) { return add_to_all(reels, frame); });
    const Image* picture = nullptr;
    for (std::int64_t index = 0; index < schedule.frames(); ++index) {
        std::span<const Rect> changes;
        if (index == 0 || schedule.tick_of(index) != schedule.tick_of(index - 1)) {
            REDOUBT_TRY_ASSIGN(picture, easel.draw(playback));
            changes = easel.changes();
        }
        REDOUBT_TRY_ASSIGN(Frame* const frame, pipeline.acquire());
        frame->take(*picture, changes);
        // What happens between this frame's tick and the next one's is heard while this frame shows.
        advance_hearing(playback, schedule.tick_of(index + 1), soundtrack);
        if (soundtrack != nullptr) {
            frame->sound.resize(schedule.samples_in(index));
            soundtrack->render(frame->sound);
        }
        pipeline.submit();
        progress.advance();
    }
    return pipeline.finish();
}

}  // namespace redoubt::cli
