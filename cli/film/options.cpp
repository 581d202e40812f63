#include "cli/film/options.hpp"

#include <fmt/format.h>

#include "cli/legacy/moments.hpp"
#include "cli/legacy/play_result.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "core/io/text.hpp"
#include "core/media/media.hpp"
#include "sim/interface/time.hpp"
#include "sim/village/content/numbers.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFps{"--fps", "N", "Frames a second, up to 240, or 50 in a GIF (30)"};
constexpr Option kSpeed{"--speed", "FACTOR", "Slow motion or fast-forward, such as 0.25, 1/3 or 8 (1)"};
constexpr Option kHold{"--hold", "TIME", "Keep the last frame this much longer (0)"};
constexpr Option kQuality{"--quality", "N", "From 1 for the smallest file to 100 for the best picture (75)"};
constexpr Option kMute{"--mute", "", "Leave out the sound"};

constexpr int kMaxFps = 240;

Result<Pace> parse_pace(std::string_view text) {
    constexpr std::int64_t kMostFactor = 1000;
    const std::vector<std::string_view> parts = split(text, '/');
    const Pace pace =
        parts.size() == 2
            ? Pace{parse_integer(parts[0]).value_or(0), parse_integer(parts[1]).value_or(0)}
            : Pace{to_nearest_units(parse_number(text).value_or(0), kScale<Millionths>), kOneWhole.raw};
    const bool is_small = pace.shown > 0 && pace.shown <= kOneWhole.raw && pace.game > 0;
    if (is_small && pace.game <= pace.shown * kMostFactor && pace.shown <= pace.game * kMostFactor)
        return pace;
    return usage_error(fmt::format("expected a factor from 0.001 to {}, such as 0.25, 1/3 or 8, not {}",
                                   kMostFactor, quote(text)));
}

}  // namespace

OptionGroup film_options() { return {"Video", {kFrom, kTo, kFps, kSpeed, kHold, kQuality, kMute}}; }

Result<FilmOptions> parse_film_options(const Invocation& call, const RunSpec& spec) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const std::optional<int> fps, arguments.parsed(kFps, parse_whole<1, kMaxFps>));
    REDOUBT_TRY_ASSIGN(const std::optional<int> quality, arguments.parsed(kQuality, parse_whole<1, 100>));
    REDOUBT_TRY_ASSIGN(const std::optional<Pace> pace, arguments.parsed(kSpeed, parse_pace));
    REDOUBT_TRY_ASSIGN(const std::optional<Tick> hold, arguments.parsed(kHold, parse_time));
    if (fps > kMaxGifFps && !call.outputs(".gif").empty())
        return usage_error(fmt::format(
            "--fps: a GIF holds at most {} frames a second; lower it, or use another format", kMaxGifFps));
    if (call.outputs(".mp4").empty() && call.outputs(".webm").empty())
        REDOUBT_TRY(arguments.refuse({kQuality}, "on a .gif or .mkv; it is for .mp4 and .webm"));

    const VideoSettings defaults;
    REDOUBT_TRY_ASSIGN(const TickRange range, find_range(arguments, kTo, spec));
    WatchedPlayback rehearsal(spec);
    REDOUBT_TRY(rehearse(rehearsal, kTo, range));
    warn_of_failure(rehearsal);
    const Schedule schedule{.from = range.from,
                            .to = range.to,
                            .fps = fps.value_or(defaults.fps),
                            .pace = pace.value_or(Pace{}),
                            .hold = hold.value_or(Tick{})};

    return FilmOptions{schedule, quality.value_or(defaults.quality), arguments.has(kMute),
                       describe_failure(rehearsal)};
}

}  // namespace redoubt::cli
