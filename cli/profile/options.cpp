#include "cli/profile/options.hpp"

#include <fmt/format.h>

#include "cli/measure/subject.hpp"
#include "cli/pool_options.hpp"
#include "cli/reports.hpp"
#include "core/io/text.hpp"
#include "sim/tools/video/formats.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kRuns{"--runs", "N", "Take each tick's fastest of this many runs (5)"};
constexpr Option kTickBudget{"--tick-budget", "TIME", "Fail if a tick takes longer than this, such as 2ms"};
constexpr Option kWorst{"--worst", "N", "How many of the slowest ticks get a picture (8)"};
constexpr Option kDetail{"--detail", "N", "How many calls the timeline and the trace keep (40000)"};
constexpr Option kEncode{"--encode", "FORMAT", "With --render, also encode: mp4, webm, gif or mkv"};

Result<VideoFormat> parse_format(std::string_view text) {
    if (const std::optional<VideoFormat> format = video_format_of("film." + std::string(text)))
        return *format;
    return usage_error(fmt::format("expected mp4, webm, gif or mkv, not {}", quote(text)));
}

bool writes_timeline(const Invocation& call) {
    return call.arguments().has(kTrace) || call.arguments().has(kJson) || !call.outputs(".html").empty() ||
           !call.outputs(".json").empty();
}

}  // namespace

OptionGroup profile_options() { return {"Profile", {kRuns, kTickBudget, kWorst, kDetail, kEncode}}; }

Result<ProfileOptions> parse_profile_options(const Invocation& call) {
    const Arguments& arguments = call.arguments();
    ProfileOptions options;
    REDOUBT_TRY_ASSIGN(const auto runs, arguments.parsed(kRuns, parse_whole<1, 100>));
    REDOUBT_TRY_ASSIGN(const auto worst, arguments.parsed(kWorst, parse_whole<0, 100>));
    REDOUBT_TRY_ASSIGN(const auto detail, arguments.parsed(kDetail, parse_whole<0, 2'000'000>));
    REDOUBT_TRY_ASSIGN(options.tick_budget_ns, arguments.parsed(kTickBudget, parse_short_time));
    REDOUBT_TRY_ASSIGN(options.encoding, arguments.parsed(kEncode, parse_format));
    if (options.encoding && !arguments.has(kRender)) return usage_error("--encode goes with --render");
    if (detail && !writes_timeline(call))
        return usage_error(
            "--detail goes with an output that has the timeline: --trace, --json, or -o with a .html or "
            ".json file");
    options.runs = runs.value_or(options.runs);
    options.worst_ticks = worst.value_or(options.worst_ticks);
    options.most_spans = detail.value_or(options.most_spans);
    return options;
}

}  // namespace redoubt::cli
