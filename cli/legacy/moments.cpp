#include "cli/legacy/moments.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "cli/legacy/watched_playback.hpp"
#include "cli/play_options.hpp"
#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::cli {
namespace {

Diagnostic bad_moment(const Option& option, std::string message) {
    return Arguments::about(option, {"bad-time", std::move(message)});
}

Diagnostic past_the_end(const Option& option, Tick tick, Tick end) {
    return bad_moment(option, fmt::format("{} is past the end: the play ends at {}", describe_tick(tick),
                                          describe_tick(end)));
}

Result<Tick> find_anchor(const Option& option, Moment::Anchor anchor, const RunSpec& spec) {
    if (anchor == Moment::Anchor::tick_zero) return Tick{};
    // Playing up to a recorded crash would only repeat it, so the play fails and ends a tick before.
    if (spec.recording && spec.recording->crash_tick &&
        (anchor == Moment::Anchor::failure || spec.is_truncated()))
        return *spec.recording->crash_tick - kOneTick;

    WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
    playback.play_to_end();
    if (anchor == Moment::Anchor::end) return playback.play().tick();
    if (const std::optional<Failure> failure = playback.failure()) return failure->tick;
    if (spec.is_truncated()) return spec.recording->last_tick;
    return bad_moment(option, fmt::format("the play has no failure: it passes, and ends at {}",
                                          describe_tick(playback.play().tick())));
}

bool is_bare_saved_game(const Arguments& arguments, const RunSpec& spec) {
    return spec.header.start && !spec.recording && !arguments.has(kScript) && !arguments.has(kBot) &&
           !arguments.has(kTicks);
}

std::vector<std::string_view> listed(const Arguments& arguments, const Option& option) {
    std::vector<std::string_view> texts;
    for (const std::string& list : arguments.all(option)) {
        for (const std::string_view text : split(list, ',')) texts.push_back(trim(text));
    }
    return texts;
}

}  // namespace

Result<std::vector<Tick>> find_moments(const Arguments& arguments, const Option& option,
                                       const RunSpec& spec) {
    const Tick start = spec.header.start_tick();
    std::vector<std::string_view> texts = listed(arguments, option);
    if (texts.empty() && is_bare_saved_game(arguments, spec)) return std::vector{start};
    if (texts.empty()) texts.emplace_back("end");

    std::map<Moment::Anchor, Tick> anchors;
    std::set<Tick> ticks;
    for (const std::string_view text : texts) {
        const Result<Moment> moment = parse_moment(text);
        if (!moment) return Arguments::about(option, moment.error());
        if (moment->anchor == Moment::Anchor::tick_zero && moment->offset < start)
            return bad_moment(
                option, fmt::format("times are absolute, and this play starts at {}", describe_tick(start)));
        if (!anchors.contains(moment->anchor)) {
            REDOUBT_TRY_ASSIGN(anchors[moment->anchor], find_anchor(option, moment->anchor, spec));
        }
        ticks.insert(std::max(start, anchors[moment->anchor] + moment->offset));
    }
    return std::vector(ticks.begin(), ticks.end());
}

bool counts_from_failure(const Arguments& arguments, const Option& option) {
    const Result<Moment> moment = parse_moment(arguments.text(option).value_or("end"));
    return moment && moment->anchor == Moment::Anchor::failure;
}

std::size_t count_moments(const Arguments& arguments, const Option& option) {
    return listed(arguments, option).size();
}

Result<Tick> find_moment(const Arguments& arguments, const Option& option, const RunSpec& spec) {
    if (count_moments(arguments, option) > 1) return bad_moment(option, "expected one time, not a list");
    REDOUBT_TRY_ASSIGN(const std::vector<Tick> ticks, find_moments(arguments, option, spec));
    return ticks.front();
}

Result<TickRange> find_range(const Arguments& arguments, const Option& to, const RunSpec& spec) {
    const Tick start = spec.header.start_tick();
    REDOUBT_TRY_ASSIGN(const Tick first, arguments.has(kFrom) ? find_moment(arguments, kFrom, spec) : start);
    REDOUBT_TRY_ASSIGN(const Tick last, arguments.has(to) ? find_moment(arguments, to, spec)
                                                          : find_anchor(to, Moment::Anchor::end, spec));
    if (first <= std::max(start, last)) return TickRange{first, std::max(start, last)};
    if (!arguments.has(to)) return past_the_end(kFrom, first, last);
    return bad_moment(
        to, fmt::format("{} comes before --from, which is {}", describe_tick(last), describe_tick(first)));
}

Result<> rehearse(Playback& playback, const Option& to, TickRange range) {
    playback.advance_to(range.from);
    REDOUBT_TRY(check_reached(kFrom, playback, range.from));
    playback.advance_to(range.to);
    return check_reached(to, playback, range.to);
}

Result<> check_reached(const Option& option, const Playback& playback, Tick tick) {
    if (playback.play().tick() == tick) return {};
    return past_the_end(option, tick, playback.play().tick());
}

}  // namespace redoubt::cli
