#include "sim/tools/video/video.hpp"

#include "cli/picture_options.hpp"
#include "cli/play_options.hpp"
#include "core/io/text.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFps{"--fps", "N", "Frames per second, up to 240, or 50 in a GIF (default 30)"};
constexpr Option kSpeed{"--speed", "FACTOR",
                        "Playback speed from 0.001 to 1000, such as 0.25, 1/3 or 8 (default 1)"};
constexpr Option kHold{"--hold", "TIME", "Show the last frame for this much longer (default 0)"};
constexpr Option kQuality{"--quality", "N",
                          "For .mp4 and .webm, from 1 (smallest file) to 100 (best picture; default 75)"};
constexpr Option kMute{"--mute", "", "Leave out the sound"};

Result<Pace> parse_pace(std::string_view text) {
    constexpr std::int64_t kMostFactor = 1000;
    const std::vector<std::string_view> parts = split(text, '/');
    const Pace pace =
        parts.size() == 2
            ? Pace{parse_integer(parts[0]).value_or(0), parse_integer(parts[1]).value_or(0)}
            : Pace{to_nearest_units(parse_number(text).value_or(0), {kOneWhole.raw}), kOneWhole.raw};
    const bool is_small = pace.shown > 0 && pace.shown <= kOneWhole.raw && pace.game > 0;
    if (is_small && pace.game <= pace.shown * kMostFactor && pace.shown <= pace.game * kMostFactor)
        return pace;
    return usage_error("expected a factor from 0.001 to {}, such as 0.25, 1/3 or 8, not {}", kMostFactor,
                       quote(text));
}

Result<ExitCode> video(Invocation& call) {
    const Arguments& arguments = call.arguments();
    VideoOptions options{.outputs = arguments.texts(kOutput), .is_mute = arguments.has(kMute)};
    REDOUBT_TRY_ASSIGN(options.play, parse_play_options(call));
    REDOUBT_TRY_ASSIGN(options.picture, parse_picture_options(arguments, options.play));
    REDOUBT_TRY_ASSIGN(options.from, parse_one_moment(call, kFrom));
    REDOUBT_TRY_ASSIGN(options.to, parse_one_moment(call, kTo));
    REDOUBT_TRY_ASSIGN(options.fps, arguments.parsed(kFps, parse_whole<1, 240>));
    REDOUBT_TRY_ASSIGN(options.pace, arguments.parsed(kSpeed, parse_pace));
    REDOUBT_TRY_ASSIGN(options.hold, arguments.parsed(kHold, call.time_parser()));
    REDOUBT_TRY_ASSIGN(options.quality, arguments.parsed(kQuality, parse_whole<1, 100>));
    REDOUBT_TRY_ASSIGN(const VideoResult result, film_play(options, call.context()));
    return call.answer(report::forms_of(result));
}

}  // namespace

Subcommand video_command() {
    return {
        "video",
        "Make a video of a play, as .mp4, .webm, .gif or lossless .mkv",
        "redoubt video bug.replay --from failure-5s --to failure -o bug.mp4",
        {{"Options", {kPlay, kAnswerTimeout, kSimMemoryLimit}},
         {"Video", {kFrom, kTo, kFps, kSpeed, kHold, kQuality, kMute}},
         view_options(),
         game_options(),
         override_options()},
        video,
        report::reopen<VideoResult, report::forms_of>,
        {kVideoExtensions.begin(), kVideoExtensions.end()},
        {{"--at", "give a range with --from and --to"}, {"--every", "set the step with --fps and --speed"}}};
}

}  // namespace redoubt::cli
