#include "cli/moments.hpp"

#include <fmt/core.h>

#include "cli/play_options.hpp"
#include "cli/watched_playback.hpp"
#include "report/text.hpp"
#include "sim/replay/language/time.hpp"

namespace redoubt::cli {
namespace {

Diagnostic bad_moment(const Option& option, std::string message) {
    return Arguments::about(option, {"bad-time", std::move(message)});
}

Result<Tick> find_anchor(const Option& option, Moment::Anchor anchor, const Plan& plan) {
    if (anchor == Moment::Anchor::tick_zero) return Tick{};
    // Playing up to a recorded crash would only repeat it, so its failure is the last whole tick before.
    if (anchor == Moment::Anchor::failure && plan.recording && plan.recording->crash_tick)
        return *plan.recording->crash_tick - kOneTick;

    WatchedPlayback playback(plan, WatchedPlayback::Pass::scouting);
    playback.play_to_end();
    if (anchor == Moment::Anchor::end) return playback.play().tick();
    if (const std::optional<Failure> failure = playback.failure()) return failure->tick;
    if (plan.is_truncated()) return plan.recording->last_tick;
    return bad_moment(option, fmt::format("the play has no failure: it passes, and ends at {}",
                                          report::describe_tick(playback.play().tick().raw)));
}

bool is_bare_saved_game(const Arguments& arguments, const Plan& plan) {
    return plan.header.start && !plan.recording && !arguments.has(kScript) && !arguments.has(kBot) &&
           !arguments.has(kTicks);
}

}  // namespace

Result<Tick> find_moment(const Arguments& arguments, const Option& option, const Plan& plan) {
    const Tick start = plan.header.start_tick();
    REDOUBT_TRY_ASSIGN(const std::optional<Moment> given, arguments.parsed(option, parse_moment));
    if (!given && is_bare_saved_game(arguments, plan)) return start;

    const Moment moment = given.value_or(Moment{Moment::Anchor::end});
    REDOUBT_TRY_ASSIGN(const Tick anchor, find_anchor(option, moment.anchor, plan));
    if (moment.anchor == Moment::Anchor::tick_zero && moment.offset < start)
        return bad_moment(option, fmt::format("times are absolute, and this play starts at {}",
                                              report::describe_tick(start.raw)));
    return std::max(start, anchor + moment.offset);
}

Result<> check_reached(const Option& option, const Playback& playback, Tick tick) {
    if (playback.play().tick() == tick) return {};
    return bad_moment(option,
                      fmt::format("{} is past the end: the play ends at {}", report::describe_tick(tick.raw),
                                  report::describe_tick(playback.play().tick().raw)));
}

}  // namespace redoubt::cli
