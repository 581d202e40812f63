#include "sim/tools/shrink/trial.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "core/io/file.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/process/process.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/tools/cause.hpp"
#include "sim/tools/diff/diff.hpp"
#include "sim/tools/stored_result.hpp"

namespace redoubt {
namespace {

TrialResult failed_trial(Status status, Tick tick, std::string message) {
    return {{status, FailureDetails{tick, std::move(message)}}, tick};
}

/// A broken invariant is a bug whatever was expected, so it goes before any other failure.
std::optional<Failure> gravest_failure(const Playthrough& play) {
    const std::vector<Failure> failures = play.failures();
    const auto broken = std::ranges::find(failures, Status::invariant, &Failure::status);
    return broken != failures.end() ? *broken : play.failure();
}

/// What is wrong at the end of a game would be wrong, for no reason of interest, in one that is cut short.
bool depends_on_the_end(const Playthrough& play, const Failure& failure) {
    return failure.status == Status::expectation && play.is_finished() &&
           std::ranges::any_of(play.header().expectations,
                               [&](const Expectation& one) { return !one.is_due_by(failure.tick); });
}

std::string file_of_worker(const std::string& folder) {
    return fmt::format("{}/{}.replay", folder, getpid());
}

/// Records a play in `folder` and runs a program, whose crash replays go there too: there may be hundreds.
Result<ProcessEnd> record_and_run(RunSpec spec, const std::string& folder,
                                  const std::vector<std::string>& words) {
    REDOUBT_TRY(write_file(file_of_worker(folder), record(std::move(spec))));
    setenv("REDOUBT_CRASH_DIR", folder.c_str(), /*replace=*/1);
    return run_process(words, {.joins_our_group = true});
}

}  // namespace

TrialResult TrialResult::of(const JobEnd& end, Tick stop) {
    if (end.status == JobStatus::returned) return *json::from_text<TrialResult>(end.text);
    return {verdict_of(end), end.tick.value_or(stop)};
}

bool TrialResult::is_like(const TrialResult& other) const {
    return cause_of(verdict) == cause_of(other.verdict) && outcome == other.outcome &&
           exit_code == other.exit_code;
}

TrialResult play_here(TrialLength length, RunSpec spec) {
    spec.checks_invariants = length == TrialLength::to_broken_invariant;
    Playthrough play(std::move(spec));
    std::optional<Failure> failure;
    const auto is_settled = [&] {
        return failure && (length == TrialLength::to_first_failure || failure->status == Status::invariant);
    };
    while (!play.is_finished() && !is_settled()) {
        restart_timeout();
        play.advance_to(play.tick() + kSecond);
        failure = gravest_failure(play);
    }
    TrialResult result{.tick = play.tick()};
    if (failure) result = failed_trial(failure->status, failure->tick, failure->message);
    if (failure && depends_on_the_end(play, *failure)) result.outcome = play.outcome();
    result.commands = static_cast<std::int64_t>(play.commands_given());
    result.refused = play.refused();
    return result;
}

TrialResult play_in_other_build(const std::string& program, const std::string& folder, RunSpec spec) {
    const Tick stop = spec.stop;
    spec.header.checkpoint_every = kOneTick;
    spec.header.snapshot_every = {};
    spec.header.expectations.clear();
    const Result<ProcessEnd> ran =
        record_and_run(std::move(spec), folder, {program, "replay", file_of_worker(folder), "--json", "-q"});
    if (!ran) return failed_trial(Status::skipped, {}, to_string(ran.error()));
    const Result<StoredResult> answer = StoredResult::of(program, ran->out);
    if (!answer || !answer->read<Verdict>())
        return failed_trial(Status::skipped, {},
                            fmt::format("{} gave no result of 'replay --json'", quote(program)));
    const Verdict verdict = *answer->read<Verdict>();
    const Tick tick = verdict.failure ? verdict.failure->tick.value_or(stop) : stop;
    if (verdict.status != Status::desync) return {verdict, tick};
    return failed_trial(Status::desync, tick, "the two builds differ, first in " + place_of(verdict));
}

TrialResult play_beside(const ReplayHeader& other, Tick period, RunSpec spec) {
    spec.header.expectations.clear();
    RunSpec moved = spec;
    moved.header.game = other.game;
    moved.header.start = other.start;

    // Taking a state may cost a game more than a step does, so a first pass finds where to compare every
    // tick.
    Tick last_match = spec.header.start_tick();
    if (period > kOneTick) {
        Playthrough ours(spec);
        Playthrough theirs(moved);
        for (Tick tick = last_match;; last_match = std::exchange(tick, tick + period)) {
            restart_timeout();
            ours.advance_to(tick);
            theirs.advance_to(tick);
            if (ours.hash() != theirs.hash() || ours.tick() != theirs.tick() ||
                ours.outcome() != theirs.outcome())
                break;
            if (ours.is_finished()) return {.tick = ours.tick()};
        }
    }
    Playthrough ours(std::move(spec));
    Playthrough theirs(std::move(moved));
    ours.advance_to(last_match);
    theirs.advance_to(last_match);
    const Result<DiffResult> diff = compare_plays(ours, theirs);
    if (!diff || !diff->divergence.tick) return {.tick = ours.tick()};
    const std::vector<Difference>& fields = diff->state.differences;
    return failed_trial(
        Status::desync, *diff->divergence.tick,
        "the two builds differ" + (fields.empty() ? "" : ", first in " + fields.front().path));
}

TrialResult run_shell_test(const std::string& command, const std::string& folder, const RunSpec& spec) {
    const Result<ProcessEnd> ran =
        record_and_run(spec, folder, {"sh", "-c", command_on_file(command, file_of_worker(folder))});
    if (!ran) return failed_trial(Status::skipped, {}, to_string(ran.error()));
    TrialResult result =
        failed_trial(Status::expectation, spec.stop, fmt::format("the test exits with {}", ran->exit_code));
    result.exit_code = ran->exit_code;
    result.test_error = printable(trim(ran->err).substr(0, trim(ran->err).find('\n')));
    return result;
}

Trial own_trial_for(const TrialResult& failure) {
    const bool is_invariant = failure.verdict.status == Status::invariant;
    return std::bind_front(play_here,
                           is_invariant ? TrialLength::to_broken_invariant : TrialLength::to_first_failure);
}

std::string command_on_file(const std::string& command, const std::string& path) {
    const std::string word = shell_word(as_operand(path));
    return command.find("{}") == std::string::npos ? command + ' ' + word : replace_all(command, "{}", word);
}

Result<TrialResult> run_trial(Pool& pool, const Trial& trial, const RunSpec& spec) {
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool.run_one([&] { return json::to_text(trial(spec)); }));
    return TrialResult::of(end, spec.stop);
}

}  // namespace redoubt
