#include "sim/analysis/diff.hpp"

#include <algorithm>

#include "cli/diff/other_build.hpp"
#include "cli/diff/sides.hpp"
#include "cli/logs.hpp"
#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/pool/limits.hpp"
#include "cli/watched_playback.hpp"
#include "core/media/png.hpp"
#include "report/text.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFirst{"A", "", "A replay, a saved game, a game folder or a built-in game's name",
                        Option::Count::required};
constexpr Option kSecondPlay{"B", "", "Another, unless --against is given"};
constexpr Option kPatience{"--timeout", "SECONDS", "How long the other build may take to answer (60)"};

constexpr std::string_view kInterruptedCode = "interrupted";

/// Two plays, as far as they were compared.
struct Parting {
    std::array<Side, 2> sides;
    PlayDiff compared;
    std::optional<Departure> departure{};  ///< Of B from A.
    bool has_both_states = true;
};

/// Playing up to a recorded crash would only repeat it.
Result<Plan> plan_side(Invocation& call, const Option& side) {
    REDOUBT_TRY_ASSIGN(Plan plan, plan_play(call, side));
    if (plan.recording && plan.recording->is_crash_repro())
        plan.stop = std::max(plan.header.start_tick(), *plan.recording->crash_tick - kOneTick);
    plan.compares_hashes = false;
    return plan;
}

/// Only the play that moves may be the one that a crash saves.
void advance(Playback& playback, Tick target) {
    const CrashScope scope(playback.play().journal(), playback.play().world().tally.tick);
    playback.advance_to_see(target);
}

/// Two machines can record one input differently, and this build would still play both files alike.
void warn_of_recorded_difference(const Plan& a, const Plan& b) {
    if (!a.recording || !b.recording) return;
    const std::vector<Checkpoint>& others = b.recording->checkpoints;
    for (const Checkpoint& one : a.recording->checkpoints) {
        const auto other = std::ranges::lower_bound(others, one.tick, {}, &Checkpoint::tick);
        if (other == others.end() || other->tick != one.tick || other->sections == one.sections) continue;
        kReplayLog(log::Level::warning,
                   "this build plays both alike, but their recorded hashes differ at {}; 'redoubt replay' "
                   "shows which it disagrees with, and --against finds where",
                   report::describe_tick(one.tick.raw));
        return;
    }
}

Result<Parting> diff_two(Invocation& call, const Plan& plan_a) {
    REDOUBT_TRY_ASSIGN(const Plan plan_b, plan_side(call, kSecondPlay));
    Playback a(plan_a);
    Playback b(plan_b);
    const std::optional<PlayDiff> compared = diff_plays(a, b, advance);
    if (!compared) {
        const auto [end, start] = std::minmax({a.play().tick(), b.play().tick()});
        return Diagnostic{
            "nothing-to-compare",
            fmt::format("they have no tick in common: one ends at {}, and the other starts at {}",
                        report::describe_tick(end.raw), report::describe_tick(start.raw))};
    }
    const Arguments& arguments = call.arguments();
    Parting finding{{Side{arguments.all(kFirst)[0], a.play().saved_game()},
                     Side{arguments.all(kSecondPlay)[0], b.play().saved_game()}},
                    *compared};
    if (compared->states_differ)
        finding.departure = {Status::desync, compared->to};
    else if (a.play().is_finished() != b.play().is_finished())
        finding.departure = {
            Status::truncated, compared->to + kOneTick,
            a.play().is_finished() ? "A has ended, and B goes on" : "B has ended, and A goes on"};
    if (!compared->states_differ) warn_of_recorded_difference(plan_a, plan_b);
    return finding;
}

Trail trail_of(const Plan& plan) {
    WatchedPlayback playback(plan, WatchedPlayback::Pass::scouting);
    Trail trail{plan.header.start_tick()};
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
        spell_play(arguments, kFirst),
        {.timeout_ms = timeout_ms.value_or(PoolLimits{}.timeout_ms), .interrupts = &interrupts}};
    Result<std::optional<Departure>> departure = find_departure(build, game, trail);
    if (interrupts.happened()) return Diagnostic{std::string(kInterruptedCode), "interrupted"};
    return departure;
}

Result<Parting> diff_builds(const Arguments& arguments, const Plan& plan) {
    const Trail trail = trail_of(plan);
    REDOUBT_TRY_ASSIGN(const auto departure, ask_other_build(arguments, *plan.header.game, trail));
    const Tick tick = departure ? departure->tick.value_or(trail.start) : trail.last();
    Playback playback(plan);
    advance(playback, tick);
    const Header ours = playback.play().saved_game();
    Parting finding{{Side{"this build", ours}, Side{arguments.all(kAgainst).back(), ours}},
                    {trail.start, tick},
                    departure,
                    !departure || departure->state};
    if (departure && departure->state) {
        // Up to this tick it played as we did, so our events serve for its picture too.
        SavedState theirs = *ours.start;
        theirs.state = *departure->state;
        finding.sides[1].saved.start = std::make_shared<SavedState>(std::move(theirs));
    }
    return finding;
}

/// Returns the files that it wrote. A picture that cannot be drawn must not hide the difference.
Result<std::vector<std::string>> write_pictures(Invocation& call, const Parting& finding,
                                                const Framing& framing) {
    const std::vector<std::string> paths = call.outputs(".png");
    if (paths.empty()) return paths;
    const Result<Image> image =
        finding.has_both_states ? draw_sides(call, finding.sides, framing)
                                : Diagnostic{"cannot-draw", "the other build gave no state for that tick"};
    if (!image && image.error().code != "cannot-draw") return image.error();
    if (!image) {
        kViewLog(log::Level::warning, "there is no picture: {}", image.error().message);
        return std::vector<std::string>();
    }
    const std::array notes{PngText{"tick", std::to_string(finding.compared.to.raw)}};
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(*image, notes));
    for (const std::string& path : paths) REDOUBT_TRY(call.write_output(path, png));
    return paths;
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

void write_parting(json::Writer& out, const Parting& finding) {
    const auto& [a, b] = finding.sides;
    const std::optional<Departure>& departure = finding.departure;
    out.member("a", a.name);
    out.member("b", b.name);
    out.member("from", finding.compared.from.raw);
    out.member("to", finding.compared.to.raw);
    out.member("same_game", *a.saved.game == *b.saved.game);
    out.member("status", to_string(departure ? departure->status : Status::passed));
    departure && departure->tick ? out.member("tick", departure->tick->raw) : out.key("tick").null();
    if (departure && !departure->message.empty()) out.member("message", departure->message);
    write_fields(out, *a.saved.game, a.saved.start->state, *b.saved.game, b.saved.start->state);
    write_lone_commands(out, finding.compared);
}

Result<ExitCode> diff(Invocation& call) {
    const Arguments& arguments = call.arguments();
    if (arguments.has(kSecondPlay) == arguments.has(kAgainst))
        return usage_error("give two plays, or one play and --against EXE");
    REDOUBT_TRY_ASSIGN(const Plan plan, plan_side(call, kFirst));
    REDOUBT_TRY_ASSIGN(const Framing framing, parse_framing(arguments, plan));
    const Result<Parting> finding =
        arguments.has(kAgainst) ? diff_builds(arguments, plan) : diff_two(call, plan);
    if (!finding && finding.error().code == kInterruptedCode) return ExitCode::interrupted;
    REDOUBT_TRY(finding);
    REDOUBT_TRY_ASSIGN(const std::vector<std::string> pictures, write_pictures(call, *finding, framing));
    return call.answer(finding->departure ? ExitCode::check_failed : ExitCode::ok, [&](json::Writer& out) {
        write_parting(out, *finding);
        out.key("pictures").array([&] {
            for (const std::string& path : pictures) out.value(path);
        });
    });
}

}  // namespace

Subcommand diff_command() {
    return {"diff",
            "Find the first tick, entity and field where two plays, or two builds, part",
            "redoubt diff win.replay --against old/redoubt -o parted.png",
            {{"Options", {kFirst, kSecondPlay, kAgainst, kPatience}},
             view_options(),
             game_options(),
             override_options()},
            diff,
            {".png"}};
}

}  // namespace redoubt::cli
