#include "sim/tools/verify/verify.hpp"

#include <map>

#include "core/io/file.hpp"
#include "sim/replay/format/lines.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt {
namespace {

/// Notes the commands that a play refuses, by their index in its spec.
struct Refusals : PlayObserver {
    std::map<std::size_t, GivenCommand> commands;

    void after_command(const Playthrough& play, const GameCommand& command,
                       const std::optional<CommandRefusal>& refusal) override {
        if (refusal)
            commands[play.commands_given() - 1] = {play.tick(), command.text, std::string(refusal->reason)};
    }
};

/// How a whole recording ended, and which of its commands are refused only now.
PlayChanges changes_of(const RunSpec& spec, const Refusals& now) {
    constexpr std::int64_t kMostListed = 10;
    PlayChanges changes{*spec.recording->ending};
    if (now.commands.empty() || spec.header.game->equals(*spec.recording->header.game)) return changes;

    // A recording does not say which commands were refused, so its own game is played to find out.
    RunSpec recorded = spec_to_verify(*spec.recording);
    recorded.compares_hashes = false;
    Playthrough play(std::move(recorded));
    Refusals before;
    play.observe(before);
    play.play_to_end();
    for (const auto& [index, command] : now.commands) {
        if (index >= play.commands_given() || before.commands.contains(index)) continue;
        if (++changes.newly_refused <= kMostListed) changes.newly_refused_commands.push_back(command);
    }
    return changes;
}

/// Whether what is left of a truncated recording can stand for the whole. The repro of a crash can crash
/// again, but a changed game has neither hashes nor an outcome to compare.
bool has_checks(const RunSpec& spec) {
    const Replay& recording = *spec.recording;
    if (recording.is_only_a_header()) return false;
    if (recording.crash_tick) return true;
    return spec.compares_hashes && (recording.has_checkpoints() || !spec.header.expectations.empty());
}

/// The failure of a whole field log that would pass whatever the play did.
std::optional<Failure> lack_of_checks(const Playthrough& play, const VerifyOptions& options) {
    const RunSpec& spec = play.spec();
    const Replay& recording = *spec.recording;
    if (spec.is_truncated() || options.update || !spec.header.expectations.empty()) return std::nullopt;
    if (!recording.has_anything_to_compare())
        return Failure{Status::truncated, play.tick(),
                       "the recording has nothing to compare: no hashes, state line, outcome or expectation; "
                       "'redoubt replay --update' gives it hashes"};
    if (spec.compares_hashes || recording.has_outcome() || options.allows_changed_outcome)
        return std::nullopt;
    return Failure{Status::truncated, play.tick(),
                   "the recording has nothing to compare with a changed game: no outcome or expectation; "
                   "'redoubt replay --update' on the unchanged game gives it hashes and an outcome"};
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

ReplayResult replay_result(const std::string& path, const Playthrough& play, const Refusals& refusals,
                           const VerifyOptions& options) {
    const RunSpec& spec = play.spec();
    auto [summary, verdict] = result_of(play);
    if (verdict.passed()) verdict = verdict_of(lack_of_checks(play, options));
    std::vector<Verdict> others;
    for (const Failure& failure : play.failures()) others.push_back(verdict_of(failure));
    if (!others.empty()) others.erase(others.begin());

    Verification verification{spec.header.start_tick(), play.verifier().checked()};
    // Otherwise the recorded hashes vouch for everything.
    const ReplayHeader& recorded = spec.recording->header;
    if (options.requires_outcome || (options.game.has_overrides() && recorded.has_own_game) ||
        !spec.compares_hashes) {
        const std::vector<std::string_view> parts = recorded.game->changed_parts(*spec.header.game);
        verification.changed.emplace(parts.begin(), parts.end());
        if (recorded.rules != recorded.game->rules()) verification.changed->emplace_back("rules");
        if (spec.recording->has_outcome()) verification.changes = changes_of(spec, refusals);
    }
    return {path,        std::move(summary), std::move(verdict), std::move(others), spec.header.ignored.all(),
            verification};
}

bool is_stale(const Playthrough& play, const GameOptions& options) {
    const RunSpec& spec = play.spec();
    const ReplayHeader& recorded = spec.recording->header;
    if (spec.recording->is_only_a_header()) return false;
    if (recorded.is_field_log || (!recorded.has_own_game && options.changes_game())) return true;
    return !spec.compares_hashes || !play.verifier().desyncs().empty() || spec.is_truncated() ||
           spec.header.expectations.size() > recorded.expectations.size() ||
           !spec.header.game->equals(*recorded.game);
}

/// What the game itself printed cannot be recorded again, so fresh hashes must not vouch for another play.
ReplayResult refuse_update(ReplayResult result) {
    kReplayLog(log::Level::warning,
               "{} is not updated, because the play differs from what the game itself recorded; if that is "
               "intended, correct or delete those lines",
               result.file);
    return result;
}

Result<ReplayResult> update_replay(const std::string& path, RunSpec spec, const VerifyOptions& options) {
    REDOUBT_TRY(spec.header.game->check_recordable());
    forget_hashes(spec);
    spec.keeps_state_lines = true;
    spec.truncation = Truncation::is_the_end;
    Playthrough play(std::move(spec));
    const Replay& recording = *play.spec().recording;
    std::string text = play.journal();
    for (std::size_t i = 0; i < recording.foreign_lines.size(); ++i)
        text.append(recording.foreign_lines[i].text) += '\n';
    // Each state line goes where the play compared it, which keeps its place among the commands.
    const auto append = [&, copied = std::size_t{0}](std::string_view lines) mutable {
        for (; copied < play.verifier().checked_states(); ++copied)
            text += state_line(recording.states[copied].tick, recording.states[copied].state);
        text += lines;
    };
    ReplayRecorder recorder(append, {.keeps_unplayed = true});
    play.observe(recorder);
    Refusals refusals;
    play.observe(refusals);
    play.play_to_end();

    ReplayResult result = replay_result(path, play, refusals, options);
    if (!play.verifier().desyncs().empty()) return refuse_update(std::move(result));
    // A failed expectation stays in the file and fails again, but nothing would be left of a flipped outcome.
    if (check_ending(play)) return result;
    // Neither the keys that another program has put on our lines, nor what it has just added, are carried
    // over.
    if (recording.header.is_field_log || recording.has_foreign_keys ||
        recording.chunks->file.has_been_resized()) {
        REDOUBT_TRY_ASSIGN(const std::string previous, write_file_keeping_previous(path, text));
        mention_previous(path, previous);
    } else {
        REDOUBT_TRY(write_file(path, text));
    }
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
    CommandLog log;
    if (options.logs_commands) play.observe(log);
    Refusals refusals;
    play.observe(refusals);
    play.play_to_end();
    if (options.update && play.header().is_field_log && !play.verifier().desyncs().empty())
        return refuse_update(replay_result(path, play, refusals, options));
    if (options.update && is_stale(play, options.game)) return update_replay(path, play.spec(), options);
    return replay_result(path, play, refusals, options);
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
