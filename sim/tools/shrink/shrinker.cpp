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
        if (std::ranges::count(own, one) > 0) continue;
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

/// Runs `minimize` on a pool, and replaces `best` with each smaller play that it finds.
struct PoolSearch {
    Pool& pool;
    const Trial& trial;
    const GameShrinker* shrinker;
    const OnShrunk& on_shrunk;
    FailingPlay& best;
    Tick horizon;

    /// Tries candidates on all workers at once, until the first that `is_wanted` is known. That one becomes
    /// the best, and its index is returned.
    Result<std::optional<std::size_t>> adopt_first(
        const ShrinkCandidates& candidates, const std::function<bool(const TrialResult&)>& is_wanted) const {
        std::optional<std::size_t> found;
        TrialResult failure;
        std::vector<bool> is_tried(candidates.count + 1);
        std::size_t untried = 0;
        const auto work = [&](std::size_t index) { return json::to_text(trial(candidates.make(index))); };
        REDOUBT_TRY(pool.run(candidates.count, work, [&](std::size_t index, const JobEnd& end) {
            const bool knows_tick = end.tick || end.status == JobStatus::returned;
            TrialResult tried = TrialResult::of(end, knows_tick ? Tick{} : candidates.make(index).stop);
            if (is_wanted(tried) && (!found || index < *found)) {
                found = index;
                failure = std::move(tried);
            }
            is_tried[index] = true;
            while (is_tried[untried]) ++untried;
            return !found || untried < *found;
        }));
        best.trials += static_cast<std::int64_t>(found ? *found + 1 : untried);
        if (found) best = {ended_at(candidates.make(*found), failure.tick), failure, best.trials};
        return found;
    }

    Result<> keep_failing_expectation() const {
        // A user's test sees the whole file, so any expectation may matter to it.
        if (best.trial.exit_code) return {};
        std::vector<Expectation>& all = best.spec.header.expectations;
        if (best.trial.verdict.status != Status::expectation) all.clear();
        if (all.empty()) return {};
        const auto make = [&](std::size_t index) { return with_only(best.spec, all[index]); };
        REDOUBT_TRY(adopt_first({all.size(), make}, [&](const TrialResult& one) {
            return one.verdict.failure &&
                   one.verdict.failure->message == best.trial.verdict.failure->message &&
                   one.tick == best.trial.tick;
        }));
        return {};
    }

    Result<> search() const {
        const auto fails_alike = std::bind_front(&TrialResult::is_like, std::cref(best.trial));
        Result<std::optional<std::size_t>> found = std::optional<std::size_t>();
        minimize(best.spec, horizon, shrinker, [&](const ShrinkCandidates& candidates) {
            if (found) found = adopt_first(candidates, fails_alike);
            const std::optional<std::size_t> index = found ? *found : std::nullopt;
            if (index && on_shrunk) on_shrunk(best);
            return index;
        });
        REDOUBT_TRY(found);
        return {};
    }

    /// Every candidate that still hangs costs a whole timeout, so that is cut to a multiple of the time that
    /// the play needs up to its hang.
    Result<> search_for_hang() const {
        constexpr std::int64_t kLeastMs = 200;
        constexpr double kMargin = 10;
        const FailingPlay first = best;
        const RunSpec before =
            ended_at(best.spec, std::max(best.spec.header.start_tick(), best.spec.stop - kOneTick));
        REDOUBT_TRY_ASSIGN(const JobEnd end, pool.run_one([&] { return json::to_text(trial(before)); }));
        const double seconds = end.status == JobStatus::returned ? end.seconds : 0;
        const std::int64_t short_ms = std::max(kLeastMs, static_cast<std::int64_t>(seconds * kMargin * 1000));

        const std::int64_t full_ms = pool.limits.timeout_ms;
        pool.limits.timeout_ms = std::min(full_ms, short_ms);
        REDOUBT_TRY(search());
        pool.limits.timeout_ms = full_ms;
        REDOUBT_TRY_ASSIGN(const TrialResult confirmed, run_trial(pool, trial, best.spec));
        if (pool.is_interrupted()) return {};
        best.trial = confirmed;
        if (confirmed.is_like(first.trial)) return {};
        // A busy machine can make a candidate look hung in so short a time.
        best = {first.spec, first.trial, best.trials};
        return search();
    }
};

}  // namespace

Result<FailingPlay> shrink_play(Pool& pool, const Ruleset& rules, const Trial& trial, FailingPlay failing,
                                const OnShrunk& on_shrunk) {
    const PoolSearch search{pool, trial, rules.parts.shrinker, on_shrunk, failing, failing.spec.stop};
    failing.spec = ended_at(std::move(failing.spec), failing.trial.tick);
    REDOUBT_TRY(search.keep_failing_expectation());
    REDOUBT_TRY(failing.trial.verdict.status == Status::timeout ? search.search_for_hang() : search.search());
    return failing;
}

Result<std::string> record_failing(Pool& pool, const Ruleset& rules, const FailingPlay& failing,
                                   std::span<const Expectation> wanted) {
    const Status status = failing.trial.verdict.status;
    const bool is_fatal = failing.trial.is_fatal();
    // As the crash handler would save it.
    const auto unplayed = [&] {
        return journal_of(failing.spec) + crash_line(failing.spec.stop, to_string(status));
    };
    const auto work = [&] {
        if (rules.parts.reference && (is_fatal || status == Status::invariant))
            return record_by_reference(failing.spec, *rules.parts.reference,
                                       is_fatal ? to_string(status) : "");
        return is_fatal ? unplayed() : record_with_those_that_hold(failing.spec, wanted);
    };
    REDOUBT_TRY_ASSIGN(JobEnd end, pool.run_one(work, Pool::Urgency::even_if_interrupted));
    return end.status == JobStatus::returned ? std::move(end.text) : unplayed();
}

PlaySize size_of(const RunSpec& spec) {
    const GameFacts facts = spec.header.game->facts();
    return {std::ssize(spec.commands), spec.stop - spec.header.start_tick(), facts.waves, facts.spawns};
}

ShrunkPlay describe_shrunk(const FailingPlay& failing, const std::string& path,
                           std::span<const std::string> limit_words, std::span<const std::string> sim_words) {
    const Verdict& verdict = failing.trial.verdict;
    std::vector<std::string> rerun = rerun_words(path, verdict, limit_words);
    rerun.insert(rerun.end(), sim_words.begin(), sim_words.end());
    if (verdict.status == Status::invariant) rerun.emplace_back("--invariants");
    ShrunkPlay shrunk{.verdict = verdict,
                      .cause = cause_of(verdict),
                      .size = size_of(failing.spec),
                      .rerun = shell_line(rerun)};
    for (const ScheduledCommand& command : failing.spec.commands) shrunk.script.push_back(to_string(command));
    return shrunk;
}

}  // namespace redoubt
