#include "sim/tools/video/video.hpp"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "core/debug/build.hpp"
#include "core/debug/zone.hpp"
#include "sim/interface/event.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/picture/picture.hpp"
#include "sim/tools/play/moments.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"
#include "sim/tools/progress.hpp"
#include "sim/tools/video/pipeline.hpp"

namespace redoubt {
namespace {

/// Which tick each frame of a video shows. Each answer is worked out from the start, so nothing drifts.
struct FrameSchedule {
    Tick from{};
    Tick to{};
    int fps = 30;
    Pace pace{};
    Tick hold{};  ///< How much longer the last frame stays, in the video's own time.
    Tick second{};

    /// The frames up to the first that shows `to`.
    std::int64_t moving_frames() const {
        return ceil_div((to - from).raw * fps * pace.shown, second.raw * pace.game) + 1;
    }
    std::int64_t frames() const { return moving_frames() + ceil_div(hold.raw * fps, second.raw); }

    /// Any frame after the moving ones shows `to`.
    Tick tick_of(std::int64_t frame) const {
        if (frame >= moving_frames() - 1) return to;
        return from + second * frame * pace.game / (fps * pace.shown);
    }

    /// The ticks of at most so many frames from all over it, with the first and the last.
    std::vector<Tick> spread_ticks(std::int64_t most) const {
        const std::int64_t last = moving_frames() - 1;
        const std::int64_t gaps = std::min(last, most - 1);
        std::vector<Tick> ticks{tick_of(0)};
        for (std::int64_t i = 1; i <= gaps; ++i) ticks.push_back(tick_of(last * i / gaps));
        return ticks;
    }

    /// The number of samples that play while a frame shows.
    std::int64_t samples_in(std::int64_t frame) const { return even_share(kSampleRate, fps, frame); }
};

/// One file that is being written.
struct VideoFile {
    std::string path;
    VideoSettings settings;
    std::unique_ptr<VideoWriter> writer{};
};

/// The files to write, with all their settings but the size and the comment.
Result<std::vector<VideoFile>> files_of(const VideoOptions& options) {
    std::vector<VideoFile> files;
    bool is_any_lossy = false;
    for (const std::string& path : options.outputs) {
        const std::optional<VideoFormat> format = video_format_of(path);
        if (!format) continue;
        VideoSettings settings{.format = *format,
                               .has_sound = !options.is_mute && format != VideoFormat::gif};
        settings.fps = options.fps.value_or(settings.fps);
        settings.quality = options.quality.value_or(settings.quality);
        if (settings.format == VideoFormat::gif && settings.fps > kMaxGifFps)
            return usage_error(
                "--fps: a GIF holds at most {} frames a second; lower it, or use another format", kMaxGifFps);
        is_any_lossy |= settings.format == VideoFormat::mp4 || settings.format == VideoFormat::webm;
        files.push_back({path, settings});
    }
    if (files.empty()) return usage_error("the video needs a name: -o FILE.mp4, or .webm, .gif or .mkv");
    if (options.quality && !is_any_lossy)
        return usage_error("--quality has no effect on a .gif or .mkv; it is for .mp4 and .webm");
    return files;
}

Result<> create_files(std::span<VideoFile> files, Size size, const FrameSchedule& schedule,
                      const std::string& failure, ToolContext& context) {
    for (const VideoFile& file : files) REDOUBT_TRY(context.files.claim(file.path, FileKind::video));
    for (VideoFile& file : files) {
        file.settings.size = size;
        file.settings.comment =
            fmt::format("ticks {} to {}, by redoubt {}{}{}", schedule.from.raw, schedule.to.raw, build_name(),
                        failure.empty() ? "" : "; ", failure);
        REDOUBT_TRY_ASSIGN(file.writer, create_video(file.path, file.settings));
    }
    return {};
}

/// Shows the writers a few dozen frames from all over the schedule, so that a GIF's palette suits all of it.
Result<> count_colours(const RunSpec& spec, const FrameSchedule& schedule, PlayPainter painter,
                       std::span<const VideoFile> files) {
    constexpr std::int64_t kMostFrames = 36;
    Playthrough play(spec);
    for (const Tick tick : schedule.spread_ticks(kMostFrames)) {
        play.advance_with_events(tick);
        REDOUBT_TRY_ASSIGN(const Image* picture, painter.draw(play));
        for (const VideoFile& file : files) file.writer->count_colours(*picture);
    }
    return {};
}

/// Plays on to a tick. With sound, it takes short steps so that no event is forgotten before it is heard.
void advance_hearing(Playthrough& play, Tick target, SoundSource* sound) {
    do {
        play.advance_with_events(sound ? std::min(target, play.tick() + kEventMemory) : target);
        if (sound) sound->hear(play.simulation());
    } while (sound && play.tick() < target && !play.is_finished());
}

/// Draws each frame once and adds it to every file, with its sound unless that is null.
Result<> film_frames(const RunSpec& spec, const FrameSchedule& schedule, PlayPainter& painter,
                     SoundSource* sound, std::span<const VideoFile> files, Progress& progress) {
    Playthrough play(spec);
    if (sound != nullptr) {
        play.advance_with_events(std::max(play.tick(), sound->earliest_audible()));
        sound->hear(play.simulation());
    }
    advance_hearing(play, schedule.from, sound);

    FramePipeline pipeline([&](const FilmFrame& frame) -> Result<> {
        REDOUBT_ZONE("encode");
        for (const VideoFile& file : files)
            REDOUBT_TRY(file.writer->add(frame.picture, frame.changes, frame.sound));
        return {};
    });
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

WrittenVideo describe_file(const VideoFile& file, const FrameSchedule& schedule) {
    const auto quotient = [](std::int64_t a, std::int64_t b) {
        return static_cast<double>(a) / static_cast<double>(b);
    };
    return {.file = file.path,
            .format = std::string(kVideoExtensions[static_cast<std::size_t>(file.settings.format)].substr(1)),
            .width = file.writer->coded_size().width,
            .height = file.writer->coded_size().height,
            .frames = schedule.frames(),
            .fps = schedule.fps,
            .duration_seconds = quotient(schedule.frames(), schedule.fps),
            .from = schedule.from,
            .to = schedule.to,
            .speed = quotient(schedule.pace.game, schedule.pace.shown),
            .sound = file.settings.has_sound};
}

}  // namespace

Result<VideoResult> film_play(const VideoOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(std::vector<VideoFile> files, files_of(options));
    REDOUBT_TRY_ASSIGN(const RunSpec spec, open_play(options.play, context));
    REDOUBT_TRY_ASSIGN(Framing framing, frame_play(spec, options.picture, context.rules));
    REDOUBT_TRY_ASSIGN(const TickRange range, find_range(spec, options.from, options.to));
    Playthrough rehearsal(spec);
    CommandLog log;
    rehearsal.observe(log);
    REDOUBT_TRY(check_range(rehearsal, range));
    warn_of_failure(rehearsal);
    const FrameSchedule schedule{range.from,
                                 range.to,
                                 files.front().settings.fps,
                                 options.pace.value_or(Pace{}),
                                 options.hold.value_or(Tick{}),
                                 rehearsal.tick_rate().second};
    framing.view.field = steady_field(spec, schedule.spread_ticks(200), context.rules);

    REDOUBT_TRY_ASSIGN(const std::unique_ptr<Assets> assets, open_assets(options.picture, context));
    for (VideoFile& file : files) file.settings.has_sound &= assets->has_sound();
    // Making the sounds takes as long as loading libav and the art, so it runs beside them.
    std::future<std::unique_ptr<SoundSource>> loading;
    if (std::ranges::any_of(files, [](const VideoFile& file) { return file.settings.has_sound; }))
        loading = std::async([&] { return assets->sound(spec.header.game, schedule.from, schedule.pace); });
    REDOUBT_TRY(create_files(files, framing.view.size, schedule, failure_line(rehearsal), context));
    PlayPainter painter(*assets, spec.header.game, framing);
    const std::unique_ptr<SoundSource> sound = loading.valid() ? loading.get() : nullptr;
    log_warnings(*assets);

    kViewLog(log::Level::info, "drawing ticks {} to {} as {} frames", schedule.from.raw, schedule.to.raw,
             schedule.frames());
    const auto is_gif = [](const VideoFile& file) { return file.settings.format == VideoFormat::gif; };
    if (std::ranges::any_of(files, is_gif))
        REDOUBT_TRY(count_colours(spec, schedule, PlayPainter(*assets, spec.header.game, framing), files));
    Progress progress(context.progress, "frames", schedule.frames());
    REDOUBT_TRY(film_frames(spec, schedule, painter, sound.get(), files, progress));

    VideoResult result{.warnings = assets->warnings()};
    for (const VideoFile& file : files) {
        REDOUBT_TRY(file.writer->finish());
        result.videos.push_back(describe_file(file, schedule));
    }
    return result;
}

}  // namespace redoubt
