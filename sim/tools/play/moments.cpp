#include "sim/tools/play/moments.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "sim/interface/wording.hpp"
#include "sim/tools/context.hpp"

namespace redoubt {
namespace {

Diagnostic bad_moment(std::string_view flag, std::string message) {
    return about_flag(flag, {"bad-time", std::move(message)});
}

Diagnostic past_the_end(std::string_view flag, Tick tick, Tick end) {
    return bad_moment(flag, fmt::format("{} is past the end: the play ends at {}", describe_tick(tick),
                                        describe_tick(end)));
}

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
    return bad_moment(
        flag, fmt::format("the play has no failure: it passes, and ends at {}", describe_tick(play.tick())));
}

}  // namespace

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
            return bad_moment(
                flag, fmt::format("times are absolute, and this play starts at {}", describe_tick(start)));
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
    if (!to) return past_the_end("--from", first, last);
    return bad_moment(to_flag, fmt::format("{} comes before --from, which is {}", describe_tick(last),
                                           describe_tick(first)));
}

Result<> rehearse(Playthrough& play, TickRange range, std::string_view to_flag) {
    play.advance_to(range.from);
    REDOUBT_TRY(check_reached(play, range.from, "--from"));
    play.advance_to(range.to);
    return check_reached(play, range.to, to_flag);
}

Result<> check_reached(const Playthrough& play, Tick tick, std::string_view flag) {
    if (play.tick() == tick) return {};
    return past_the_end(flag, tick, play.tick());
}

}  // namespace redoubt
