#include "sim/tools/shrink/shrinker.hpp"

#include <algorithm>

#include "core/io/shell.hpp"
#include "sim/replay/format/lines.hpp"
#include "sim/replay/language/script.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/tools/cause.hpp"

namespace redoubt {
namespace {

RunSpec with_only(RunSpec spec, const Expectation& expectation) {
    spec.header.expectations = {expectation};
    return spec;
}

std::string record_with_those_that_hold(RunSpec spec, std::span<const Expectation> wanted) {
    const std::vector<Expectation> own = spec.header.expectations;
    for (const Expectation& one : wanted) {
        const auto is_it = [&](const Expectation& other) { return to_string(other) == to_string(one); };
        if (std::ranges::any_of(own, is_it)) continue;
        Playthrough play(with_only(spec, one), Playthrough::Journal::off);
        play.play_to_end();
        if (!play.failure()) spec.header.expectations.push_back(one);
    }
    return record(std::move(spec));
}

/// `crash` is the cause for a crash line in the last tick, unless it is empty.
std::string record_by_reference(RunSpec spec, const ReferenceModel& reference, std::string_view crash) {
    spec.header.snapshot_every = {};
    std::string text = header_line(spec.header);
    spec.header.expectations.clear();
    spec.model = &reference;
    Playthrough play(std::move(spec));
    const auto append = [&](std::string_view lines) {
        if (play.is_finished() && !crash.empty()) text += crash_line(play.tick(), crash);
        text += lines;
    };
    ReplayRecorder recorder(append, {});
    play.observe(recorder);
    play.play_to_end();
    return text;
}

/// Just the header, the commands and a crash line, as the crash handler would save them.
std::string record_without_playing(const RunSpec& spec, std::string_view crash) {
    std::string text = header_line(spec.header);
    for (const auto& [tick, command] : spec.commands) text += command_line(tick, command.text);
    return text + crash_line(spec.stop, crash);
}

}  // namespace

Result<std::optional<PlayShrinker::Match>> PlayShrinker::find_first(
    const ShrinkCandidates& candidates, const std::function<bool(const TrialResult&)>& is_wanted) {
    std::optional<Match> found;
    std::vector<bool> is_tried(candidates.count + 1);
    std::size_t untried = 0;
    const auto work = [&](std::size_t index) { return json::to_text(trial_(candidates.make(index))); };
    REDOUBT_TRY(pool_.run(candidates.count, work, [&](std::size_t index, const JobEnd& end) {
        const bool knows_tick = end.tick || end.status == JobStatus::returned;
        TrialResult trial = TrialResult::of(end, knows_tick ? Tick{} : candidates.make(index).stop);
        if (is_wanted(trial) && (!found || index < found->index)) found = {index, std::move(trial)};
        is_tried[index] = true;
        while (is_tried[untried]) ++untried;
        return !found || untried < found->index;
    }));
    trials_ += static_cast<std::int64_t>(found ? found->index + 1 : untried);
    return found;
}

Result<> PlayShrinker::keep_failing_expectation(FailingPlay& failing) {
    // A user's test sees the whole file, so any expectation may matter to it.
    if (failing.trial.exit_code) return {};
    std::vector<Expectation>& all = failing.spec.header.expectations;
    if (failing.trial.verdict.status != Status::expectation) all.clear();
    if (all.empty()) return {};
    const auto make = [&](std::size_t index) { return with_only(failing.spec, all[index]); };
    const auto is_it = [&](const TrialResult& one) {
        return one.verdict.failure &&
               one.verdict.failure->message == failing.trial.verdict.failure->message &&
               one.tick == failing.trial.tick;
    };
    REDOUBT_TRY_ASSIGN(const std::optional<Match> found, find_first({all.size(), make}, is_it));
    if (found) failing = {make(found->index), found->trial};
    return {};
}

Result<FailingPlay> PlayShrinker::search(FailingPlay failing, Tick horizon, const OnProgress& on_progress) {
    Result<std::optional<Match>> found = std::optional<Match>();
    const auto find = [&](const ShrinkCandidates& candidates) -> std::optional<FailingCandidate> {
        if (found)
            found =
                find_first(candidates, [&](const TrialResult& one) { return one.is_like(failing.trial); });
        if (!found || !*found) return std::nullopt;
        const auto& [index, trial] = **found;
        failing = {ended_at(candidates.make(index), trial.tick), trial};
        if (on_progress) on_progress(failing);
        return FailingCandidate{index, failing.spec};
    };
    failing.spec = minimize(failing.spec, horizon, rules_.parts.shrinker, find);
    REDOUBT_TRY(found);
    return failing;
}

/// Every candidate that still hangs costs a whole timeout, so that is cut to a multiple of the time that the
/// play needs up to its hang.
Result<FailingPlay> PlayShrinker::search_for_hang(const FailingPlay& failing, Tick horizon,
                                                  const OnProgress& on_progress) {
    constexpr std::int64_t kLeastMs = 200;
    constexpr double kMargin = 10;
    const RunSpec& spec = failing.spec;
    const RunSpec before = ended_at(spec, std::max(spec.header.start_tick(), spec.stop - kOneTick));
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool_.run_one([&] { return json::to_text(trial_(before)); }));
    const double seconds = end.status == JobStatus::returned ? end.seconds : 0;
    const std::int64_t short_ms = std::max(kLeastMs, static_cast<std::int64_t>(seconds * kMargin * 1000));

    const std::int64_t full_ms = pool_.limits.timeout_ms;
    pool_.limits.timeout_ms = std::min(full_ms, short_ms);
    REDOUBT_TRY_ASSIGN(const FailingPlay hasty, search(failing, horizon, on_progress));
    pool_.limits.timeout_ms = full_ms;
    REDOUBT_TRY_ASSIGN(const TrialResult confirmed, run_trial(pool_, trial_, hasty.spec));
    if (pool_.is_interrupted()) return hasty;
    // A busy machine can make a candidate look hung in so short a time.
    if (!confirmed.is_like(failing.trial)) return search(failing, horizon, on_progress);
    return FailingPlay{hasty.spec, confirmed};
}

Result<FailingPlay> PlayShrinker::shrink(FailingPlay failing, const OnProgress& on_progress) {
    const Tick horizon = failing.spec.stop;
    failing.spec = ended_at(std::move(failing.spec), failing.trial.tick);
    REDOUBT_TRY(keep_failing_expectation(failing));
    if (failing.trial.verdict.status == Status::timeout)
        return search_for_hang(failing, horizon, on_progress);
    return search(std::move(failing), horizon, on_progress);
}

Result<std::string> record_failing(Pool& pool, const Ruleset& rules, const FailingPlay& failing,
                                   std::span<const Expectation> wanted) {
    const Status status = failing.trial.verdict.status;
    const bool is_fatal = failing.trial.is_fatal();
    const auto work = [&] {
        if (rules.parts.reference && (is_fatal || status == Status::invariant))
            return record_by_reference(failing.spec, *rules.parts.reference,
                                       is_fatal ? to_string(status) : "");
        return is_fatal ? record_without_playing(failing.spec, to_string(status))
                        : record_with_those_that_hold(failing.spec, wanted);
    };
    REDOUBT_TRY_ASSIGN(JobEnd end, pool.run_one(work, Pool::Urgency::even_if_interrupted));
    return end.status == JobStatus::returned ? std::move(end.text)
                                             : record_without_playing(failing.spec, to_string(status));
}

PlaySize size_of(const RunSpec& spec) {
    const GameFacts facts = spec.header.game->facts();
    return {std::ssize(spec.commands), spec.stop - spec.header.start_tick(), facts.waves, facts.spawns};
}

ShrunkPlay describe_shrunk(const FailingPlay& failing, const std::string& path,
                           std::span<const std::string> limit_words) {
    const Verdict& verdict = failing.trial.verdict;
    std::vector<std::string> rerun = rerun_words(path, verdict, limit_words);
    if (verdict.status == Status::invariant) rerun.emplace_back("--invariants");
    ShrunkPlay shrunk{.verdict = verdict, .cause = cause_of(verdict), .rerun = shell_line(rerun)};
    for (const ScheduledCommand& command : failing.spec.commands) shrunk.script.push_back(to_string(command));
    return shrunk;
}

}  // namespace redoubt
