#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "core/debug/console/terminal.hpp"
#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/tools/console/session.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/moments.hpp"

namespace redoubt::console {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr double kMaxScale = 1000;

/// Why a move ended.
struct MoveEnd {
    std::string_view cause = "time";  ///< Or start, end, breakpoint, failure or key.
    std::string text{};
    std::vector<int> breakpoints{};
};

/// Keeps a move to its speed. On a terminal it also shows how far the move is, and lets a key stop it.
class Pacer {
public:
    Pacer(Session& session, double scale) : session_(session), scale_(scale) {
        if (session.is_interactive) keys_.emplace();
    }
    ~Pacer() {
        if (has_shown_) show_status({});
    }

    /// Waits until the next tick is due. Returns false if a key was pressed.
    bool allows_step() {
        ++steps_;
        if (scale_ == 0 && (!keys_ || steps_ % kStepsPerPoll != 0)) return true;
        const std::chrono::duration<double> time(
            scale_ == 0
                ? 0
                : static_cast<double>(steps_) / (static_cast<double>(session_.rate().second.raw) * scale_));
        const Clock::time_point due = began_ + std::chrono::duration_cast<Clock::duration>(
                                                   std::min<std::chrono::duration<double>>(time, 1000h));
        if (!keys_) {
            std::this_thread::sleep_until(due);
            return true;
        }
        const Clock::time_point now = Clock::now();
        if (now >= next_show_) {
            next_show_ = now + kShowEvery;
            show_status(session_.status_line());
        } else if (now >= due) {
            return true;
        }
        session_.was_interrupted =
            keys_->pressed(std::chrono::ceil<std::chrono::milliseconds>(std::max(due, now) - now));
        return !session_.was_interrupted;
    }

private:
    static constexpr std::int64_t kStepsPerPoll = 16;
    static constexpr auto kShowEvery = 100ms;

    /// Wrapping is off while it writes, so that one return goes back over all of it.
    void show_status(const std::string& line) {
        has_shown_ = true;
        show(fmt::format("\r\x1b[?7l{}\x1b[K\x1b[?7h\r", line));
    }

    Session& session_;
    double scale_;
    std::optional<KeyWatch> keys_;
    std::int64_t steps_ = 0;
    Clock::time_point began_ = Clock::now();
    Clock::time_point next_show_ = began_ + kShowEvery;
    bool has_shown_ = false;
};

void log_commands(const Timeline& timeline, std::size_t from) {
    for (const LoggedCommand& given : timeline.commands().subspan(from)) {
        const log::Level level = given.refusal ? log::Level::info : log::Level::debug;
        if (kPlayLog.enabled(level)) kPlayLog(level, "tick {}: {}", given.tick.raw, describe_command(given));
    }
}

/// Steps up to `target`, or until `check` has a reason to stop.
MoveEnd step_until(Session& session, Tick target, double scale, auto&& check) {
    Timeline& timeline = session.timeline;
    Pacer pacer(session, scale);
    while (timeline.tick() < target) {
        if (timeline.is_at_end()) return {"end"};
        if (!pacer.allows_step()) return {"key", "paused"};
        const std::size_t given = timeline.commands().size();
        timeline.step();
        log_commands(timeline, given);
        if (std::optional<MoveEnd> ended = check()) return *std::move(ended);
    }
    return {};
}

MoveEnd travel(Session& session, Tick target) {
    session.timeline.jump_towards(target);
    if (target < session.timeline.tick()) return {"start", "this is the start"};
    return step_until(session, target, 0, [] { return std::optional<MoveEnd>(); });
}

std::optional<MoveEnd> check_stops(Session& session) {
    MoveEnd ended{"breakpoint"};
    for (const Stop& stop : session.stops) {
        const std::optional<std::string> reason = stop.trigger ? stop.trigger() : std::nullopt;
        if (!reason) continue;
        ended.breakpoints.push_back(stop.number);
        add_line(ended.text, fmt::format("hit breakpoint {} ({}): {}", stop.number, stop.text, *reason));
    }
    if (!ended.breakpoints.empty()) return ended;
    if (session.timeline.failure(session.timeline.tick()) || session.timeline.is_before_crash())
        return MoveEnd{"failure"};
    return std::nullopt;
}

/// What there is to know of the tick that a move has come to from `from`.
std::string describe_arrival(const Session& session, Tick from) {
    const Timeline& timeline = session.timeline;
    std::string text;
    std::optional<Failure> failure = timeline.failure();
    if (failure && failure->tick <= from) failure = timeline.failure(timeline.tick());
    if (failure) add_line(text, session.describe(*failure));
    if (timeline.is_before_crash())
        add_line(text, session.paint(Ink::red, "the next step crashed when this was recorded") +
                           "; 'step' tries it again");
    else if (timeline.is_at_end() && timeline.simulation().can_step())
        add_line(text, "the play ends here, but the game is not over; 'step' or 'run' continues it");
    return text;
}

/// The answer to every move.
Reply report_move(Session& session, Tick from, const MoveEnd& ended) {
    std::string text = ended.text.empty() ? "" : session.paint(Ink::yellow, ended.text);
    add_line(text, describe_arrival(session, from));
    if (session.views_each_move) {
        const Result<std::string> view = draw_view(session);
        add_line(text, view ? *view : view.error().message);
    }
    add_line(text, session.status_line());
    std::vector<std::pair<std::string, JsonText>> watches;
    for (const Stop& stop : session.stops) {
        if (stop.path.empty()) continue;
        const Result<PathValue> found = show_path(session, stop.path);
        const PathValue shown = found ? *found : PathValue{stop.path};
        watches.emplace_back(stop.path, shown.json);
        add_line(text, "  " + shown.line(session));
    }
    return reply(text, Member{"stopped", ended.cause}, Member{"at_end", session.timeline.is_at_end()},
                 Member{"breakpoints", ended.breakpoints}, Member{"watches", watches});
}

/// Going on from the very end of a recording is what lets a play pass it.
Result<Tick> prepare_forward(Session& session, std::string_view text, Tick usual) {
    Timeline& timeline = session.timeline;
    REDOUBT_TRY_ASSIGN(const Tick span, text.empty() ? usual : parse_time(text, session.rate()));
    if (span > Tick{} && timeline.is_at_end() && timeline.simulation().can_step()) timeline.lift_end();
    return timeline.tick() + span;
}

Result<Reply> step_on(Session& session, std::string_view text) {
    const Tick from = session.timeline.tick();
    REDOUBT_TRY_ASSIGN(const Tick target, prepare_forward(session, text, kOneTick));
    return report_move(session, from, travel(session, target));
}

Result<Reply> step_back(Session& session, std::string_view text) {
    const Tick from = session.timeline.tick();
    REDOUBT_TRY_ASSIGN(const Tick span, text.empty() ? kOneTick : parse_time(text, session.rate()));
    return report_move(session, from, travel(session, from - span));
}

Result<Reply> run_on(Session& session, std::string_view text) {
    const Tick from = session.timeline.tick();
    REDOUBT_TRY_ASSIGN(const Tick target, prepare_forward(session, text, kNever));
    check_stops(session);
    const MoveEnd ended =
        step_until(session, target, session.time_scale, [&] { return check_stops(session); });
    return report_move(session, from, ended);
}

/// Plays on as far as it takes to know that tick, and stays there.
Result<Tick> find_anchor(Session& session, Moment::Anchor anchor) {
    const Timeline& timeline = session.timeline;
    if (anchor == Moment::Anchor::tick_zero) return Tick{};
    const bool wants_failure = anchor == Moment::Anchor::failure;
    session.timeline.jump_towards(kMaxTick);
    const auto check = [&] {
        return wants_failure && timeline.failure() ? std::optional(MoveEnd{}) : std::nullopt;
    };
    if (!check()) step_until(session, kNever, 0, check);
    if (!wants_failure || session.was_interrupted) return timeline.tick();
    if (const std::optional<Failure> failure = timeline.failure()) return failure->tick;
    if (const std::optional<Tick> cut = timeline.cut_short_at(); cut && *cut <= timeline.tick()) return *cut;
    return has_no_failure(timeline.tick(), session.rate());
}

Result<MoveEnd> travel_to(Session& session, std::string_view text) {
    const Tick start = session.timeline.header().start_tick();
    if (text.empty())
        return bad_arguments("the time is missing; write 150 (ticks), 2.5s, 1:23, start, end or failure-5s");
    if (to_lower(text) == "start") return travel(session, start);
    REDOUBT_TRY_ASSIGN(const Moment moment, parse_moment(text, session.rate()));
    if (moment.anchor == Moment::Anchor::tick_zero && moment.offset < start)
        return before_the_start(start, session.rate());
    REDOUBT_TRY_ASSIGN(const Tick anchor, find_anchor(session, moment.anchor));
    if (session.was_interrupted) return MoveEnd{"key", "paused"};
    const Tick target = anchor + moment.offset;
    MoveEnd ended = travel(session, target);
    if (ended.cause != "end") return ended;
    return past_the_end(target, session.timeline.tick(), session.rate());
}

Result<Reply> go_to(Session& session, std::string_view text) {
    const Tick from = session.timeline.tick();
    const Result<MoveEnd> ended = travel_to(session, text);
    if (ended) return report_move(session, from, *ended);
    session.timeline.go_to(from);
    return ended.error();
}

Result<Reply> pause(Session& session, std::string_view /*text*/) {
    return report_move(session, session.timeline.tick(), {});
}

Result<Reply> speed(Session& session, std::string_view text) {
    if (text.empty()) return session.registry.execute("get time.scale");
    return session.registry.execute(fmt::format("set time.scale {}", to_lower(text) == "max" ? "0" : text));
}

}  // namespace

void add_time_commands(Session& session) {
    session.add(
        "step", "Time", "[TIME]",
        "Go forward by one tick, or by TIME\nBreakpoints are ignored. TIME is 150 (ticks), 2.5s or 1:23.",
        step_on);
    session.add("back", "Time", "[TIME]", "Go back by one tick, or by TIME", step_back);
    session.add("goto", "Time", "TIME", "Go to a time: 150 (ticks), 2.5s, 1:23, start, end or failure-5s",
                go_to, one_of({"start", "end", "failure"}));
    session.add("run", "Time", "[TIME]",
                "Play until a breakpoint, a failure, the end or a key press\nWith TIME, it plays for at most "
                "that long. 'speed' sets how fast.",
                run_on);
    session.add("pause", "Time", "", "Show the current tick; any key pauses 'run'", pause);
    session.add("speed", "Time", "[N|max]", "Set the speed of 'run'; 1 is real time", speed, one_of({"max"}));

    Registry& registry = session.registry;
    registry.add("time.scale", "The speed of 'run': 1 is real time, and 0 is full speed",
                 Number{session.time_scale, {0, kMaxScale, 0.5}});
    registry.add("time.forward", "Go forward by a second", Action{[&] { return step_on(session, "1s"); }});
    registry.add("time.back", "Go back by a second", Action{[&] { return step_back(session, "1s"); }});
}

}  // namespace redoubt::console
