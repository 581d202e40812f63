#include <unistd.h>

#include "cli/debug/session.hpp"
#include "cli/legacy/moments.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/skins.hpp"
#include "cli/legacy/view_options.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "cli/play_options.hpp"
#include "core/debug/console/terminal.hpp"
#include "core/process/crash.hpp"
#include "report/play_text.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kStartAt{"--at", "TIME", "Start there, such as 150, 1:23 or failure-5s"};
constexpr Option kNoCheats{"--no-cheats", "", "Refuse cheats"};

Result<Lens> first_lens(const Arguments& arguments, const RunSpec& spec) {
    REDOUBT_TRY_ASSIGN(const Framing framing, parse_framing(arguments, spec));
    Lens lens{.view = framing.view, .overlays = framing.overlays};
    if (framing.follower) lens.followed = framing.follower->id();
    return lens;
}

Result<ExitCode> debug(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_play(call, kPlay));
    REDOUBT_TRY_ASSIGN(Lens lens, first_lens(arguments, spec));
    REDOUBT_TRY_ASSIGN(SkinFiles skin, open_skin(call, call.arguments().text(kPlay)));
    Tick start = spec.header.start_tick();
    if (arguments.has(kStartAt)) {
        REDOUBT_TRY_ASSIGN(start, find_moment(arguments, kStartAt, spec));
        WatchedPlayback scout(spec, WatchedPlayback::Pass::scouting);
        REDOUBT_TRY(rehearse(scout, kStartAt, {start, start}));
    }
    REDOUBT_TRY(call.reserve_outputs());

    Timeline timeline(std::move(spec));
    const CrashScope crash_scope(timeline.journal(), timeline.world().globals.tick);
    timeline.restart();
    timeline.go_to(start);

    const bool as_json = arguments.has(kJson);
    console::Registry registry(as_json ? console::Style{} : console::Style::of(STDOUT_FILENO));
    Session session{.call = call,
                    .timeline = timeline,
                    .registry = registry,
                    .studio = Studio(std::move(skin)),
                    .lens = std::move(lens),
                    .is_interactive = !as_json && console::is_interactive(),
                    .allows_cheats = !arguments.has(kNoCheats)};
    for (const auto add : {add_moves, add_stops, add_looks, add_camera, add_changes}) add(session);
    return converse(session);
}

}  // namespace

Subcommand debug_command() {
    return {"debug",
            "Step, rewind, inspect and change a play in a console",
            "redoubt debug meadow --bot greedy",
            {{"Options", {kPlay, kStartAt, kNoCheats}}, view_options(), game_options(), override_options()},
            debug,
            report::untyped<report::describe_play>};
}

}  // namespace redoubt::cli
