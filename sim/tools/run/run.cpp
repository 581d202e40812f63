#include "sim/tools/run/run.hpp"

#include <chrono>

#include "core/io/growing_file.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt {
namespace {

/// Plays to the end, and returns the seconds that took, without the first tick's commands.
double play_timed(Playthrough& play) {
    play.give_due_commands();
    const auto began = std::chrono::steady_clock::now();
    play.play_to_end();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace

Result<RunResult> run_game(const RunOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(RunSpec spec, open_play(options.play, context));
    if (spec.recording)
        return usage_error("run takes a game, not a replay; use 'redoubt replay' to play a replay");
    ReplayHeader& header = spec.header;
    if (!header.start && options.play.game.accepts_other_rules)
        return usage_error("--rules has no effect on a new game");
    header.checkpoint_every = options.checkpoint_every.value_or(header.checkpoint_every);
    header.snapshot_every = options.snapshot_every.value_or(header.snapshot_every);
    header.meta = options.meta;
    REDOUBT_TRY(context.reserve_outputs());

    Playthrough play(std::move(spec));
    CommandLog log;
    play.observe(log);
    std::optional<GrowingFile> file;
    ReplayRecorder recorder([&](std::string_view lines) { file->append(lines); },
                            {.thin_snapshots = !options.snapshot_every});
    if (options.record) {
        REDOUBT_TRY(play.game().check_recordable());
        REDOUBT_TRY(context.files.claim(*options.record, FileKind::replay));
        REDOUBT_TRY_ASSIGN(file, GrowingFile::create(*options.record, play.journal()));
        play.observe(recorder);
    }
    const double seconds = play_timed(play);
    if (file) REDOUBT_TRY(std::move(*file).finish());
    RunResult result{.play = result_of(play), .recorded = options.record};
    if (options.timing) result.sim_seconds = seconds;
    return result;
}

}  // namespace redoubt
