#include <chrono>

#include <fmt/format.h>

#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/play_result.hpp"
#include "cli/watched_playback.hpp"
#include "core/io/growing_file.hpp"
#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "sim/replay/language/time.hpp"
#include "sim/replay/recorder.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kGameToRun{"GAME", "",
                            "A game folder, a built-in game (meadow, crossroads, frontier) or a saved game"};
constexpr Option kTiming{"--timing", "", "Add sim_seconds, the time of the stepping loop"};
constexpr Option kRecord{"--record", "FILE", "Write a replay as the game is played"};
constexpr Option kMeta{"--meta", "KEY=VALUE", "Keep a note in the replay", Option::Count::any};
constexpr Option kCheckpointEvery{"--checkpoint-every", "TIME",
                                  "How often the replay gets hashes (60 ticks)"};
constexpr Option kSnapshotEvery{"--snapshot-every", "TIME",
                                "How often it gets the whole state (600 ticks; 0 for never)"};

Result<> describe_recording(const Arguments& arguments, Header& header) {
    REDOUBT_TRY_ASSIGN(const auto checkpoint_every, arguments.parsed(kCheckpointEvery, parse_time));
    REDOUBT_TRY_ASSIGN(const auto snapshot_every, arguments.parsed(kSnapshotEvery, parse_time));
    if (checkpoint_every == Tick{}) return usage_error("--checkpoint-every: it must be at least one tick");
    header.checkpoint_every = checkpoint_every.value_or(header.checkpoint_every);
    header.snapshot_every = snapshot_every.value_or(header.snapshot_every);
    for (const std::string& note : arguments.all(kMeta)) {
        const std::size_t equals = note.find('=');
        if (equals == 0 || equals == std::string::npos)
            return usage_error(fmt::format("--meta: expected KEY=VALUE, not {}", quote(note)));
        header.meta[note.substr(0, equals)] = note.substr(equals + 1);
    }
    if (arguments.has(kRecord)) return {};
    return arguments.refuse({kMeta, kCheckpointEvery, kSnapshotEvery}, "without --record");
}

/// Plays to the end, and returns the seconds that took, without the first tick's commands.
double play_timed(Playback& playback) {
    playback.give_commands();
    const auto began = std::chrono::steady_clock::now();
    playback.play_to_end();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

Result<ExitCode> run(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_play(call, kGameToRun));
    if (spec.recording)
        return usage_error("run takes a game, and that is a replay; 'redoubt replay' plays those");
    if (!spec.header.start) REDOUBT_TRY(arguments.refuse({kRules}, "on a new game"));
    REDOUBT_TRY(describe_recording(arguments, spec.header));
    REDOUBT_TRY(call.reserve_outputs());

    WatchedPlayback playback(spec);
    const std::optional<std::string> record = arguments.text(kRecord);
    std::optional<GrowingFile> file;
    std::optional<Recorder> recorder;
    if (record) {
        REDOUBT_TRY(call.files().claim(*record, FileKind::replay));
        REDOUBT_TRY_ASSIGN(file, GrowingFile::create(*record, playback.play().journal()));
        const auto append = [&](std::string_view lines) { file->append(lines); };
        playback.play().watch(
            recorder.emplace(append, Recorder::Options{.thin_snapshots = !arguments.has(kSnapshotEvery)}));
    }
    const double seconds = play_timed(playback);
    if (file) REDOUBT_TRY(std::move(*file).finish());

    return call.answer(exit_code_of(playback), [&](json::Writer& out) {
        write_play_result(out, playback);
        if (record) out.member("recorded", *record);
        if (arguments.has(kTiming)) out.member("sim_seconds", seconds);
    });
}

}  // namespace

Subcommand run_command() {
    return {"run",
            "Play a game with a script or a bot, and record it if you like",
            "redoubt run meadow --bot greedy --seed 7 --record win.replay",
            {{"Options", {kGameToRun, kTiming}},
             game_options(),
             {"Recording", {kRecord, kMeta, kCheckpointEvery, kSnapshotEvery}},
             override_options()},
            run,
            report::untyped<report::describe_play>};
}

}  // namespace redoubt::cli
