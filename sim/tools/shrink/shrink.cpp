#include "sim/tools/shrink/shrink.hpp"

#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/shell.hpp"
#include "core/io/temporary_folder.hpp"
#include "core/io/text.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/tools/cause.hpp"
#include "sim/tools/diff/diff.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/shrink/shrinker.hpp"

namespace redoubt {
namespace {

/// Writes the outputs again and again. A replay that was there may be another bug's only repro, as after
/// `-o *.replay`, so it stays beside the result unless it is the same.
class ShrinkOutputs {
public:
    explicit ShrinkOutputs(std::span<const std::string> paths) : paths_(paths) {}

    Result<> write(const std::string& text) {
        for (const std::string& path : paths_) {
            if (previous_.contains(path) || is_stream(path)) {
                REDOUBT_TRY(write_file(path, text));
            } else {
                REDOUBT_TRY_ASSIGN(previous_[path], write_file_keeping_previous(path, text));
            }
        }
        return {};
    }

    Result<> write_last(const std::string& text) {
        REDOUBT_TRY(write(text));
        for (const auto& [path, previous] : previous_) {
            if (previous.empty()) continue;
            std::error_code ignored;
            if (const Result<std::string> old = read_file(previous, text.size());
                old && (old->empty() || *old == text))
                std::filesystem::remove(previous, ignored);
            else
                mention_previous(path, previous);
        }
        return {};
    }

private:
    std::span<const std::string> paths_;
    std::map<std::string, std::string> previous_;  ///< Where each path's earlier file is, if it had one.
};

Diagnostic nothing_to_shrink(std::string message, std::string path = {}) {
    return {"nothing-to-shrink", std::move(message), {std::move(path)}};
}

/// The play of a recording without its hashes, so that any part of it can be cut away.
RunSpec play_to_shrink(const RunSpec& recorded, const ShrinkOptions& options) {
    const Replay& recording = *recorded.recording;
    RunSpec spec{.header = recorded.header, .commands = recorded.commands, .stop = recorded.stop};
    // A game that reached its end may take longer to reach it with other input, but not for ever.
    if (recording.ending && recording.ending->is_game_over())
        spec.stop = std::min(kMaxTick, recording.last_tick * 2 + kSecond * 60);
    // What comes due after a recording was cut short was never put to the test.
    if (!recording.ending)
        std::erase_if(spec.header.expectations,
                      [&](const Expectation& one) { return !one.is_due_by(spec.stop); });
    // A user's test gets the play at its recorded length.
    if (options.test) spec.stop = recording.last_tick;
    return spec;
}

/// The invariants are slow to check, so unless they come first, that is done only if nothing else fails.
Result<TrialResult> find_own_failure(Pool& pool, const RunSpec& spec, bool invariants_first) {
    if (!invariants_first) {
        REDOUBT_TRY_ASSIGN(TrialResult found,
                           run_trial(pool, std::bind_front(play_here, TrialLength::whole_play), spec));
        if (!found.verdict.passed()) return found;
    }
    return run_trial(pool, std::bind_front(play_here, TrialLength::to_broken_invariant), spec);
}

/// Does most of the shrinking with a trial that is quicker than the true one, but may miss a failure.
Result<FailingPlay> shrink_roughly(Pool& pool, const Ruleset& rules, const Trial& quick, const Trial& exact,
                                   const FailingPlay& failing) {
    REDOUBT_TRY_ASSIGN(const TrialResult seen, run_trial(pool, quick, failing.spec));
    if (!seen.is_like(failing.trial)) return failing;
    REDOUBT_TRY_ASSIGN(const FailingPlay smaller, shrink_play(pool, rules, quick, failing));
    REDOUBT_TRY_ASSIGN(const TrialResult confirmed, run_trial(pool, exact, smaller.spec));
    return pool.is_interrupted() || confirmed.is_like(failing.trial) ? smaller : failing;
}

/// A test may fail on a bug, or succeed on it as those for other reducers do. Either way it must tell this
/// play from an empty one.
Result<> check_shell_test(Pool& pool, const Trial& test, const FailingPlay& failing) {
    if (failing.trial.is_fatal())
        return nothing_to_shrink(
            fmt::format("--test: the test did not finish ({}); if this build itself fails, leave out --test",
                        cause_of(failing.trial.verdict)));
    const ReplayHeader& header = failing.spec.header;
    REDOUBT_TRY_ASSIGN(const TrialResult empty,
                       run_trial(pool, test, {.header = header, .stop = header.start_tick()}));
    if (!empty.exit_code || empty.exit_code != failing.trial.exit_code) return {};
    const std::string& said = failing.trial.test_error;
    return nothing_to_shrink(
        fmt::format("--test: the command cannot tell this replay (re-recorded by this build) from an empty "
                    "one: it exits with {} on both{}{}",
                    *empty.exit_code, said.empty() ? "" : "; it says: ", said));
}

/// What to tell the user of a replay in which no failure was found.
std::string explain_passing(Pool& pool, const Replay& recording, const ShrinkOptions& options) {
    const std::string_view against = options.sim_words.empty() ? "--against EXE" : "--against-sim SIM";
    const Result<JobEnd> verified = pool.run_one([&] {
        Playthrough play(spec_to_verify(recording));
        play.play_to_end();
        return std::string(play.failure() ? to_string(play.failure()->status) : "");
    });
    if (!verified || verified->text != to_string(Status::desync))
        return fmt::format(
            "the replay passes on this build; define its failure with --expect, {} or --test COMMAND",
            against);
    if (recording.header.is_field_log || !recording.states.empty())
        return fmt::format(
            "it only differs from what the game recorded, which does not apply once commands are taken out. "
            "'redoubt replay' names the field: --expect a rule that it breaks, such as 'always gold >= 0', "
            "or "
            "give a build that agrees with the recording as {}",
            against);
    return fmt::format(
        "it only differs from its recorded hashes, which do not apply once it is shrunk. Give the build that "
        "recorded it{} as {}, or --expect a field that 'redoubt replay' lists",
        options.sim_words.empty() ? " (" + printable(recording.header.build) + ')' : "", against);
}

/// An error unless the first trial showed a failure that can be shrunk.
Result<> check_shrinkable(Pool& pool, const TrialResult& trial, const Replay& recording,
                          const ShrinkOptions& options) {
    if (pool.is_interrupted())
        return Diagnostic{kShrinkInterrupted, "interrupted before the failure was seen"};
    const Status status = trial.verdict.status;
    if (status == Status::passed)
        return options.against || options.against_rules != nullptr
                   ? nothing_to_shrink("--against: the two builds agree on every tick of it")
                   : nothing_to_shrink(explain_passing(pool, recording, options), options.file);
    const std::string message = printable(trial.verdict.failure.value_or(FailureDetails{}).message);
    const bool is_not_due =
        trial.outcome == Outcome::running && message.find(kNeverCameDue) != std::string::npos;
    if (is_not_due || status == Status::skipped || status == Status::unreadable ||
        status == Status::unsupported)
        return nothing_to_shrink(message, options.file);
    return {};
}

/// Keeps the outputs up to date as the search goes, so that even a kill loses little.
Result<FailingPlay> shrink_and_save(Pool& pool, const Trial& trial, const FailingPlay& original,
                                    const ShrinkOptions& options, const ToolContext& context) {
    constexpr std::int64_t kSaveEveryMs = 2000;
    const std::span wanted = original.spec.header.expectations;
    ShrinkOutputs outputs(options.outputs);
    std::int64_t saved_ms = steady_ms();
    const auto on_progress = [&](const FailingPlay& so_far) {
        if (steady_ms() - saved_ms < kSaveEveryMs) return;
        const Result<std::string> text = record_failing(pool, context.rules, so_far, wanted);
        if (!text || !outputs.write(*text)) return;
        saved_ms = steady_ms();
        const PlaySize size = size_of(so_far.spec);
        if (context.progress.write)
            context.progress.write(
                fmt::format("so far: {} and {}, after {}\n", counted(size.commands, "command"),
                            counted(size.ticks.raw, "tick"), counted(so_far.trials, "run")));
    };
    REDOUBT_TRY_ASSIGN(FailingPlay best, shrink_play(pool, context.rules, trial, original, on_progress));
    REDOUBT_TRY_ASSIGN(const std::string text, record_failing(pool, context.rules, best, wanted));
    REDOUBT_TRY(outputs.write_last(text));
    return best;
}

}  // namespace

Result<ShrinkResult> shrink_replay(const ShrinkOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(Replay replay, open_replay(options.file, options.game, context));
    if (replay.header.is_saved_game)
        return nothing_to_shrink("this is a saved game, not a replay", options.file);
    REDOUBT_TRY_ASSIGN(const RunSpec recorded,
                       spec_of_replay(std::move(replay), options.game, options.expectations, context));
    REDOUBT_TRY(recorded.header.game->check_recordable());
    context.ignored_keys.merge(recorded.header.ignored.all());
    for (const std::string& output : options.outputs)
        REDOUBT_TRY(context.files.reserve(output, FileKind::replay));
    REDOUBT_TRY(context.reserve_outputs());

    Pool pool(options.limits);
    REDOUBT_TRY_ASSIGN(const TemporaryFolder folder, TemporaryFolder::create());
    Trial outside;
    Trial quick;
    if (options.against) outside = std::bind_front(play_in_other_build, *options.against, folder.path());
    if (options.against_rules != nullptr) {
        REDOUBT_TRY_ASSIGN(const RunSpec moved, under_rules(recorded, *options.against_rules));
        outside = std::bind_front(play_beside, moved.header, kOneTick);
        quick = std::bind_front(play_beside, moved.header, kSecond);
    }
    if (options.test) outside = std::bind_front(run_shell_test, *options.test, folder.path());
    FailingPlay original{play_to_shrink(recorded, options), {}};
    REDOUBT_TRY_ASSIGN(original.trial, outside
                                           ? run_trial(pool, outside, original.spec)
                                           : find_own_failure(pool, original.spec, options.invariants_first));
    if (options.test) REDOUBT_TRY(check_shell_test(pool, outside, original));
    REDOUBT_TRY(check_shrinkable(pool, original.trial, *recorded.recording, options));

    const Trial trial = outside ? outside : own_trial_for(original.trial);
    REDOUBT_TRY_ASSIGN(const FailingPlay smaller,
                       quick ? shrink_roughly(pool, context.rules, quick, trial, original) : original);
    REDOUBT_TRY_ASSIGN(const FailingPlay best, shrink_and_save(pool, trial, smaller, options, context));

    const std::string& output = options.outputs.front();
    ShrunkPlay shrunk = describe_shrunk(best, output, options.limit_words, options.sim_words);
    if (options.test) shrunk.rerun = command_on_file(*options.test, output);
    if (options.against)
        shrunk.rerun = shell_line(
            std::vector<std::string>{"redoubt", "diff", as_operand(output), "--against", *options.against});
    if (options.against_rules != nullptr)
        shrunk.rerun = "redoubt diff " + shell_word(as_operand(output)) + ' ' + shell_line(options.sim_words);
    original.spec.stop = recorded.recording->last_tick;
    return ShrinkResult{options.file,           output,      std::move(shrunk),
                        size_of(original.spec), best.trials, pool.is_interrupted()};
}

}  // namespace redoubt
