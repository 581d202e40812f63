#include "cli/diff/parting.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/diff/other_build.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "sim/interface/wording.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

/// Only the play that moves may be the one that a crash saves.
void advance(Playback& playback, Tick target) {
    const CrashScope scope(playback.play().journal(), playback.play().world().globals.tick);
    playback.advance_to_see(target);
}

/// Two machines can record one input differently, and this build would still play both files alike.
void warn_of_recorded_difference(const RunSpec& a, const RunSpec& b) {
    if (!a.recording || !b.recording) return;
    const std::vector<Checkpoint>& others = b.recording->checkpoints;
    for (const Checkpoint& one : a.recording->checkpoints) {
        const auto other = std::ranges::lower_bound(others, one.tick, {}, &Checkpoint::tick);
        if (other == others.end() || other->tick != one.tick || other->sections == one.sections) continue;
        kReplayLog(log::Level::warning,
                   "this build plays both alike, but their recorded hashes differ at {}; 'redoubt replay' "
                   "shows which it disagrees with, and --against finds where",
                   describe_tick(one.tick));
        return;
    }
}

Trail trail_of(const RunSpec& spec) {
    WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
    Trail trail{spec.header.start_tick()};
    while (!playback.play().is_finished()) {
        playback.advance_to(trail.last() + kOneTick);
        trail.hashes.push_back(hash_of(playback.play().world()).whole());
    }
    return trail;
}

/// An interrupt has to reach the other build, which the terminal's does not.
Result<std::optional<Departure>> ask_other_build(const Arguments& arguments, const Game& game,
                                                 const Trail& trail) {
    REDOUBT_TRY_ASSIGN(const auto timeout_ms, arguments.parsed(kPatience, parse_wall_time));
    Interrupts interrupts;
    const OtherBuild build{
        arguments.all(kAgainst).back(),
        spell_play(arguments, kFirstPlay),
        {.timeout_ms = timeout_ms.value_or(PoolLimits{}.timeout_ms), .interrupts = &interrupts}};
    Result<std::optional<Departure>> departure = find_departure(build, game, trail);
    if (interrupts.happened()) return Diagnostic{std::string(kInterruptedCode), "interrupted"};
    return departure;
}

void write_lone_commands(json::Writer& out, const PlayDiff& compared) {
    out.member("differing_commands", compared.lone_count);
    out.key("commands").array([&] {
        for (const LoneCommand& command : compared.lone_commands) {
            out.object([&] {
                out.member("only_in", command.is_in_a ? "a" : "b");
                out.member("tick", command.tick.raw);
                out.member("do", command.text);
                if (command.refusal != Refusal::none) out.member("reason", describe(command.refusal));
            });
        }
    });
}

}  // namespace

Result<RunSpec> plan_side(Invocation& call, const Option& side) {
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_play(call, side));
    if (spec.recording && spec.recording->is_crash_repro())
        spec.stop = std::max(spec.header.start_tick(), *spec.recording->crash_tick - kOneTick);
    spec.compares_hashes = false;
    return spec;
}

Result<Parting> diff_two(Invocation& call, const RunSpec& plan_a) {
    REDOUBT_TRY_ASSIGN(const RunSpec plan_b, plan_side(call, kSecondPlay));
    Playback a(plan_a);
    Playback b(plan_b);
    const std::optional<PlayDiff> compared = diff_plays(a, b, advance);
    if (!compared) {
        const auto [end, start] = std::minmax({a.play().tick(), b.play().tick()});
        return Diagnostic{
            "nothing-to-compare",
            fmt::format("they have no tick in common: one ends at {}, and the other starts at {}",
                        describe_tick(end), describe_tick(start))};
    }
    const Arguments& arguments = call.arguments();
    Parting parting{{Side{arguments.all(kFirstPlay)[0], a.play().saved_game()},
                     Side{arguments.all(kSecondPlay)[0], b.play().saved_game()}},
                    *compared};
    if (compared->states_differ)
        parting.departure = {Status::desync, compared->to};
    else if (a.play().is_finished() != b.play().is_finished())
        parting.departure = {
            Status::truncated, compared->to + kOneTick,
            a.play().is_finished() ? "A has ended, and B goes on" : "B has ended, and A goes on"};
    if (!compared->states_differ) warn_of_recorded_difference(plan_a, plan_b);
    return parting;
}

Result<Parting> diff_builds(const Arguments& arguments, const RunSpec& spec) {
    const Trail trail = trail_of(spec);
    REDOUBT_TRY_ASSIGN(const auto departure, ask_other_build(arguments, *spec.header.game, trail));
    const Tick tick = departure ? departure->tick.value_or(trail.start) : trail.last();
    Playback playback(spec);
    advance(playback, tick);
    const Header ours = playback.play().saved_game();
    Parting parting{{Side{"this build", ours}, Side{arguments.all(kAgainst).back(), ours}},
                    {trail.start, tick},
                    departure,
                    !departure || departure->state};
    if (departure && departure->state) {
        // Up to this tick it played as we did, so our events serve for its picture too.
        SavedState theirs = *ours.start;
        theirs.state = *departure->state;
        parting.sides[1].saved.start = std::make_shared<SavedState>(std::move(theirs));
    }
    return parting;
}

void write_parting(json::Writer& out, const Parting& parting) {
    const auto& [a, b] = parting.sides;
    const std::optional<Departure>& departure = parting.departure;
    out.member("a", a.name);
    out.member("b", b.name);
    out.member("from", parting.compared.from.raw);
    out.member("to", parting.compared.to.raw);
    out.member("same_game", *a.saved.game == *b.saved.game);
    out.member("status", to_string(departure ? departure->status : Status::passed));
    departure && departure->tick ? out.member("tick", departure->tick->raw) : out.key("tick").null();
    if (departure && !departure->message.empty()) out.member("message", departure->message);
    write_fields(out, *a.saved.game, a.saved.start->state, *b.saved.game, b.saved.start->state);
    write_lone_commands(out, parting.compared);
}

}  // namespace redoubt::cli
