#include <algorithm>
#include <future>

#include "cli/film/formats.hpp"
#include "cli/film/options.hpp"
#include "cli/film/shoot.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/skins.hpp"
#include "cli/log_options.hpp"
#include "cli/play_options.hpp"
#include "core/debug/build.hpp"
#include "report/video_text.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/skin/sounds.hpp"

namespace redoubt::cli {
namespace {

bool has_sound(const FilmOptions& options, const std::string& path) {
    return !options.is_mute && video_format_of(path).value_or(VideoFormat::gif) != VideoFormat::gif;
}

/// Starts a file for each -o that names a video.
Result<std::vector<Reel>> start_reels(Invocation& call, const FilmOptions& options, Size size) {
    const Schedule& schedule = options.schedule;
    const std::string comment =
        fmt::format("ticks {} to {}, by redoubt {}{}{}", schedule.from.raw, schedule.to.raw, build_name(),
                    options.failure.empty() ? "" : "; ", options.failure);
    std::vector<Reel> reels;
    for (const std::string& path : call.arguments().all(kOutput)) {
        const std::optional<VideoFormat> format = video_format_of(path);
        if (!format) continue;
        REDOUBT_TRY(call.files().claim(path, FileKind::video));
        reels.push_back({path,
                         {*format, size, schedule.fps, options.quality, has_sound(options, path), comment},
                         nullptr});
    }
    for (Reel& reel : reels) {
        REDOUBT_TRY_ASSIGN(reel.writer, create_video(reel.path, reel.settings));
    }
    return reels;
}

/// The sounds, and the skin's files with the warnings that loading them gave.
struct Hearing {
    Sounds sounds;
    SkinFiles files;
};

/// Making the sounds takes as long as loading libav and the art, so it runs beside them.
std::future<Hearing> start_hearing(SkinFiles files) {
    return std::async([files = std::move(files)]() mutable {
        Sounds sounds = load_sounds(files);
        return Hearing{std::move(sounds), std::move(files)};
    });
}

Result<> film(const Invocation& call, const RunSpec& spec, const Schedule& schedule, const Framing& framing,
              SkinFiles& files, std::future<Hearing> hearing, std::span<const Reel> reels) {
    const Game& game = *spec.header.game;
    const std::size_t shared_warnings = files.warnings().size();
    Skin skin = load_skin(game, files);
    std::optional<Soundtrack> soundtrack;
    if (hearing.valid()) {
        Hearing heard = hearing.get();
        for (const Diagnostic& warning : heard.files.warnings().subspan(shared_warnings)) files.warn(warning);
        soundtrack.emplace(game, std::move(heard.sounds), schedule.from, schedule.pace);
    }
    mention_warnings(files);

    kViewLog(log::Level::info, "drawing ticks {} to {} as {} frames", schedule.from.raw, schedule.to.raw,
             schedule.frames());
    if (!call.outputs(".gif").empty())
        REDOUBT_TRY(study_colours(spec, schedule, Easel(game, skin, framing), reels));
    Progress progress(standard_error_screen(call.arguments()), "frames", schedule.frames());
    REDOUBT_TRY(shoot(spec, schedule, Easel(game, std::move(skin), framing),
                      soundtrack ? &*soundtrack : nullptr, reels, progress));
    for (const Reel& reel : reels) REDOUBT_TRY(reel.writer->finish());
    return {};
}

double quotient(std::int64_t a, std::int64_t b) { return static_cast<double>(a) / static_cast<double>(b); }

void write_reel(json::Writer& out, const Reel& reel, const Schedule& schedule) {
    out.member("file", reel.path);
    out.member("format", name_of(reel.settings.format));
    out.member("width", reel.writer->coded_size().width);
    out.member("height", reel.writer->coded_size().height);
    out.member("frames", schedule.frames());
    out.member("fps", schedule.fps);
    out.member("duration_seconds", quotient(schedule.frames(), schedule.fps));
    out.member("from_tick", schedule.from.raw);
    out.member("to_tick", schedule.to.raw);
    out.member("speed", quotient(schedule.pace.game, schedule.pace.shown));
    out.member("sound", reel.settings.has_sound);
}

Result<ExitCode> video(Invocation& call) {
    const auto is_video = [](const std::string& path) { return video_format_of(path).has_value(); };
    if (std::ranges::none_of(call.arguments().all(kOutput), is_video))
        return usage_error("the video needs a name: -o FILE.mp4, or .webm, .gif or .mkv");
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_play(call, kPlay));
    REDOUBT_TRY_ASSIGN(const Framing framing, parse_framing(call.arguments(), spec));
    REDOUBT_TRY_ASSIGN(const FilmOptions options, parse_film_options(call, spec));
    REDOUBT_TRY_ASSIGN(SkinFiles skin, open_skin(call, call.arguments().text(kPlay)));
    std::future<Hearing> hearing;
    if (std::ranges::any_of(call.arguments().all(kOutput),
                            [&](const std::string& path) { return has_sound(options, path); }))
        hearing = start_hearing(skin);
    REDOUBT_TRY_ASSIGN(const std::vector<Reel> reels, start_reels(call, options, framing.view.size));
    REDOUBT_TRY(film(call, spec, options.schedule, framing, skin, std::move(hearing), reels));
    return call.answer(ExitCode::ok, [&](json::Writer& out) {
        out.key("videos").array([&] {
            for (const Reel& reel : reels) out.object([&] { write_reel(out, reel, options.schedule); });
        });
        write_diagnostics(out.key("warnings"), skin.warnings());
    });
}

}  // namespace

Subcommand video_command() {
    return {
        "video",
        "Film a play, with sound, as .mp4, .webm, .gif or lossless .mkv",
        "redoubt video bug.replay --from failure-5s --to failure -o bug.mp4",
        {{"Options", {kPlay}}, film_options(), view_options(), game_options(), override_options()},
        video,
        report::untyped<report::describe_videos>,
        {kVideoExtensions.begin(), kVideoExtensions.end()},
        {{"--at", "give a range with --from and --to"}, {"--every", "set the step with --fps and --speed"}}};
}

}  // namespace redoubt::cli
