#include "sim/tools/verify/verify.hpp"

#include "core/io/file.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"
#include "sim/tools/verify/changes.hpp"

namespace redoubt {
namespace {

/// Whether what is left of a truncated recording can stand for the whole. The repro of a crash can crash
/// again, but a changed game has neither hashes nor an outcome to compare.
bool has_checks(const RunSpec& spec) {
    const Replay& recording = *spec.recording;
    if (recording.is_only_a_header()) return false;
    if (recording.crash_tick) return true;
    return spec.compares_hashes && (!recording.checkpoints.empty() || !spec.header.expectations.empty());
}

Result<RunSpec> spec_to_check(Replay replay, const VerifyOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(RunSpec spec,
                       spec_of_replay(std::move(replay), options.game, options.expectations, context));
    spec.checks_invariants = options.checks_invariants;
    if (options.allows_truncation && has_checks(spec)) spec.truncation = Truncation::is_the_end;
    // To update a replay is to accept its new outcome, unless the user says otherwise.
    spec.requires_outcome = options.requires_outcome ||
                            (has_only_an_outcome(spec) && !options.allows_changed_outcome && !options.update);
    return spec;
}

ReplayResult replay_result(const std::string& path, const Playthrough& play, const ChangeTracker& tracker,
                           const VerifyOptions& options) {
    const RunSpec& spec = play.spec();
    auto [summary, verdict] = result_of(play);
    std::vector<Verdict> others;
    for (const Failure& failure : play.failures()) others.push_back(verdict_of(failure));
    if (!others.empty()) others.erase(others.begin());

    Verification verification{spec.header.start_tick(), play.verifier().checked()};
    // Otherwise the recorded hashes vouch for everything.
    if (options.requires_outcome || options.game.has_overrides() || !spec.compares_hashes) {
        verification.changed = changed_since_recording(spec);
        verification.changes = tracker.changes(spec);
    }
    return {path,        std::move(summary), std::move(verdict), std::move(others), spec.header.ignored.all(),
            verification};
}

bool is_stale(const Playthrough& play) {
    const RunSpec& spec = play.spec();
    const ReplayHeader& recorded = spec.recording->header;
    if (spec.recording->is_only_a_header()) return false;
    return !spec.compares_hashes || !play.verifier().desyncs().empty() || spec.is_truncated() ||
           spec.header.expectations.size() > recorded.expectations.size() ||
           !spec.header.game->equals(*recorded.game);
}

Result<ReplayResult> update_replay(const std::string& path, RunSpec spec, const VerifyOptions& options) {
    forget_hashes(spec);
    spec.truncation = Truncation::is_the_end;
    Playthrough play(std::move(spec));
    std::string text = play.journal();
    for (const std::string_view line : play.spec().recording->foreign_lines) text.append(line) += '\n';
    ReplayRecorder recorder([&](std::string_view lines) { text += lines; }, {.keeps_unplayed = true});
    play.observe(recorder);
    ChangeTracker tracker(play);
    play.play_to_end();

    ReplayResult result = replay_result(path, play, tracker, options);
    // A failed expectation stays in the file and fails again, but nothing would be left of a flipped outcome.
    if (check_ending(play)) return result;
    REDOUBT_TRY(write_file(path, text));
    result.verification->updated = true;
    return result;
}

}  // namespace

Result<ReplayResult> verify_replay(const std::string& path, Replay replay, const VerifyOptions& options,
                                   ToolContext& context) {
    if (replay.header.is_saved_game && options.update)
        return Diagnostic{"usage", "--update rewrites replays, and this is a saved game", {path}};
    REDOUBT_TRY_ASSIGN(RunSpec spec, spec_to_check(std::move(replay), options, context));

    Playthrough play(std::move(spec));
    std::optional<CommandLog> log;
    if (options.logs_commands) log.emplace(play);
    ChangeTracker tracker(play);
    play.play_to_end();
    if (options.update && is_stale(play)) return update_replay(path, play.spec(), options);
    return replay_result(path, play, tracker, options);
}

Result<std::vector<Verdict>> failures_before(const std::string& path, Tick tick, const VerifyOptions& options,
                                             ToolContext& context) {
    REDOUBT_TRY_ASSIGN(Replay replay, open_replay(path, options.game, context));
    REDOUBT_TRY_ASSIGN(RunSpec spec, spec_to_check(std::move(replay), options, context));
    spec.requires_outcome = false;
    Playthrough play(std::move(spec));
    if (tick > play.tick()) play.advance_to(tick - kOneTick);

    std::vector<Verdict> verdicts;
    for (const Failure& failure : play.failures()) {
        if (failure.status != Status::truncated) verdicts.push_back(verdict_of(failure));
    }
    return verdicts;
}

ReplayResult unreadable_replay(const std::string& path, const Diagnostic& error) {
    return {.file = path,
            .verdict = {error.code == kUnsupportedCode ? Status::unsupported : Status::unreadable,
                        FailureDetails{.message = error.message}}};
}

}  // namespace redoubt
