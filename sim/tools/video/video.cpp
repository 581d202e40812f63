#include "sim/tools/video/video.hpp"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "core/debug/build.hpp"
#include "core/io/file.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/moments.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"
#include "sim/tools/video/film.hpp"

namespace redoubt {
namespace {

/// The files to write, with all their settings but the size and the comment.
Result<std::vector<VideoFile>> files_of(const VideoOptions& options) {
    std::vector<VideoFile> files;
    bool is_any_lossy = false;
    for (const std::string& path : options.outputs) {
        const std::optional<VideoFormat> format = video_format_of(path);
        if (!format) continue;
        VideoSettings settings;
        settings.format = *format;
        settings.fps = options.fps.value_or(settings.fps);
        settings.quality = options.quality.value_or(settings.quality);
        settings.has_sound = !options.is_mute && settings.format != VideoFormat::gif;
        if (settings.format == VideoFormat::gif && settings.fps > kMaxGifFps)
            return usage_error(
                fmt::format("--fps: a GIF holds at most {} frames a second; lower it, or use another format",
                            kMaxGifFps));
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

WrittenVideo describe_file(const VideoFile& file, const FrameSchedule& schedule) {
    const auto quotient = [](std::int64_t a, std::int64_t b) {
        return static_cast<double>(a) / static_cast<double>(b);
    };
    return {.file = file.path,
            .format = std::string(name_of(file.settings.format)),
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
    REDOUBT_TRY_ASSIGN(const Framing framing, frame_play(spec, options.picture, context.rules));
    REDOUBT_TRY_ASSIGN(const TickRange range, find_range(spec, options.from, options.to));
    Playthrough rehearsal(spec);
    CommandLog log(rehearsal);
    REDOUBT_TRY(rehearse(rehearsal, range));
    warn_of_failure(rehearsal);
    const FrameSchedule schedule{range.from, range.to, files.front().settings.fps,
                                 options.pace.value_or(Pace{}), options.hold.value_or(Tick{})};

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
        REDOUBT_TRY(study_colours(spec, schedule, PlayPainter(*assets, spec.header.game, framing), files));
    Progress progress(context.progress, "frames", schedule.frames());
    REDOUBT_TRY(film_frames(spec, schedule, std::move(painter), sound.get(), files, progress));

    VideoResult result{.warnings = assets->warnings()};
    for (const VideoFile& file : files) {
        REDOUBT_TRY(file.writer->finish());
        result.videos.push_back(describe_file(file, schedule));
    }
    return result;
}

}  // namespace redoubt
