#include "sim/tools/play/moments.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "sim/tools/context.hpp"

namespace redoubt {
namespace {

Result<Tick> find_anchor(const RunSpec& spec, Moment::Anchor anchor, std::string_view flag) {
    if (anchor == Moment::Anchor::tick_zero) return Tick{};
    // Playing up to a recorded crash would only repeat it, so the play fails and ends a tick before.
    if (spec.crash_tick() && (anchor == Moment::Anchor::failure || spec.is_truncated()))
        return *spec.crash_tick() - kOneTick;

    Playthrough play(spec);
    play.play_to_end();
    if (anchor == Moment::Anchor::end) return play.tick();
    if (const std::optional<Failure> failure = play.failure()) return failure->tick;
    if (spec.is_truncated()) return spec.recording->last_tick;
    return about_flag(flag, has_no_failure(play.tick(), play.tick_rate()));
}

}  // namespace

Diagnostic before_the_start(Tick start, TickRate rate) {
    return {"bad-time", "times count from tick 0, and this play starts at " + describe_tick(start, rate)};
}

Diagnostic past_the_end(Tick tick, Tick end, TickRate rate) {
    return {"bad-time",
            describe_tick(tick, rate) + " is past the end: the play ends at " + describe_tick(end, rate)};
}

Diagnostic has_no_failure(Tick end, TickRate rate) {
    return {"bad-time", "the play has no failure: it passes, and ends at " + describe_tick(end, rate)};
}

Result<std::vector<Tick>> find_moments(const RunSpec& spec, std::span<const Moment> moments,
                                       std::string_view flag) {
    static constexpr Moment kEnd{Moment::Anchor::end};
    const Tick start = spec.header.start_tick();
    if (moments.empty() && spec.is_paused) return std::vector{start};
    if (moments.empty()) moments = {&kEnd, 1};

    std::map<Moment::Anchor, Tick> anchors;
    std::set<Tick> ticks;
    for (const auto& [anchor, offset] : moments) {
        if (anchor == Moment::Anchor::tick_zero && offset < start)
            return about_flag(flag, before_the_start(start, spec.header.game->tick_rate()));
        if (!anchors.contains(anchor)) {
            REDOUBT_TRY_ASSIGN(anchors[anchor], find_anchor(spec, anchor, flag));
        }
        ticks.insert(std::max(start, anchors[anchor] + offset));
    }
    return std::vector(ticks.begin(), ticks.end());
}

Result<Tick> find_moment(const RunSpec& spec, const std::optional<Moment>& moment, std::string_view flag) {
    const std::span<const Moment> moments = moment ? std::span(&*moment, 1) : std::span<const Moment>();
    REDOUBT_TRY_ASSIGN(const std::vector<Tick> ticks, find_moments(spec, moments, flag));
    return ticks.front();
}

Result<TickRange> find_range(const RunSpec& spec, const std::optional<Moment>& from,
                             const std::optional<Moment>& to, std::string_view to_flag) {
    REDOUBT_TRY_ASSIGN(const Tick first, from ? find_moment(spec, from, "--from") : spec.header.start_tick());
    REDOUBT_TRY_ASSIGN(const Tick last, find_moment(spec, to.value_or(Moment{Moment::Anchor::end}), to_flag));
    if (first <= last) return TickRange{first, last};
    const TickRate rate = spec.header.game->tick_rate();
    if (!to) return about_flag("--from", past_the_end(first, last, rate));
    return about_flag(
        to_flag, {"bad-time", fmt::format("{} comes before --from, which is {}", describe_tick(last, rate),
                                          describe_tick(first, rate))});
}

Result<> check_range(Playthrough& play, TickRange range, std::string_view to_flag) {
    play.advance_to(range.from);
    REDOUBT_TRY(check_reached(play, range.from, "--from"));
    play.advance_to(range.to);
    return check_reached(play, range.to, to_flag);
}

Result<> check_reached(const Playthrough& play, Tick tick, std::string_view flag) {
    if (play.tick() == tick) return {};
    return about_flag(flag, past_the_end(tick, play.tick(), play.tick_rate()));
}

}  // namespace redoubt
