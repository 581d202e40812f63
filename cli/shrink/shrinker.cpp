#include "cli/shrink/shrinker.hpp"

#include <algorithm>

#include "sim/analysis/shrink.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/legacy/playback.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {
namespace {

struct Found {
    std::size_t index;
    Symptom symptom;
};

/// Tries candidates on all workers at once, until the first that `is_wanted` is known.
Result<std::optional<Found>> find_first(Pool& pool, const Trial& trial, const Candidates& candidates,
                                        const auto& is_wanted, std::int64_t& trials) {
    std::optional<Found> found;
    std::vector<bool> is_tried(candidates.count + 1);
    std::size_t untried = 0;
    const auto work = [&](std::size_t index) { return trial(candidates.make(index)); };
    REDOUBT_TRY(pool.run(candidates.count, work, [&](std::size_t index, const JobEnd& end) {
        Symptom symptom = Symptom::of(
            end, end.tick || status_of(end) == Status::passed ? Tick{} : candidates.make(index).stop);
        if (is_wanted(symptom) && (!found || index < found->index)) found = {index, std::move(symptom)};
        is_tried[index] = true;
        while (is_tried[untried]) ++untried;
        return !found || untried < found->index;
    }));
    trials += static_cast<std::int64_t>(found ? found->index + 1 : untried);
    return found;
}

bool holds(const Expectation& expectation, Repro repro) {
    repro.header.expectations = {expectation};
    const RunSpec spec = repro.spec();
    Playback playback(spec);
    playback.play_to_end();
    return !playback.failure();
}

std::string record_with(Repro repro, std::span<const Expectation> wanted) {
    std::vector<Expectation> kept = repro.header.expectations;
    std::ranges::copy_if(wanted, std::back_inserter(kept), [&](const Expectation& one) {
        const auto is_it = [&](const Expectation& own) {
            return to_string(*repro.header.game, own) == to_string(*repro.header.game, one);
        };
        return std::ranges::none_of(repro.header.expectations, is_it) && holds(one, repro);
    });
    repro.header.expectations = std::move(kept);
    return record(repro);
}

}  // namespace

Result<> Shrinker::keep_failing_expectation(Failing& failing) {
    if (failing.symptom.is_of_test()) return {};
    const std::vector<Expectation> all = std::exchange(failing.repro.header.expectations, {});
    if (failing.symptom.status != Status::expectation || all.empty()) return {};
    const auto with_only = [&](std::size_t index) {
        Repro repro = failing.repro;
        repro.header.expectations = {all[index]};
        return repro;
    };
    const auto is_it = [&](const Symptom& one) {
        return one.message == failing.symptom.message && one.tick == failing.symptom.tick;
    };
    REDOUBT_TRY_ASSIGN(const std::optional<Found> found,
                       find_first(pool_, trial_, {all.size(), with_only}, is_it, trials_));
    if (found)
        failing = {with_only(found->index), found->symptom};
    else
        failing.repro.header.expectations = all;
    return {};
}

/// Every candidate that still hangs costs a whole timeout, so that is cut to a multiple of the time that the
/// play needs up to its hang.
Result<> Shrinker::shorten_timeout(const Failing& failing) {
    constexpr std::int64_t kLeastMs = 200;
    constexpr double kMargin = 10;
    Repro before = failing.repro;
    before.end_at(std::max(before.header.start_tick(), before.stop - kOneTick));
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool_.run_one([&] { return trial_(before); }));
    const double seconds = status_of(end) == Status::passed ? end.seconds : 0;
    pool_.limits.timeout_ms = std::min(
        pool_.limits.timeout_ms, std::max(kLeastMs, static_cast<std::int64_t>(seconds * kMargin * 1000)));
    return {};
}

Result<Failing> Shrinker::search(Failing failing, Tick horizon,
                                 const std::function<void(const Failing&)>& on_progress) {
    Result<> ran;
    const Judge judge = [&](const Candidates& candidates) -> std::optional<Hit> {
        if (!ran) return std::nullopt;
        const auto is_same = [&](const Symptom& one) { return one.is_like(failing.symptom); };
        Result<std::optional<Found>> found = find_first(pool_, trial_, candidates, is_same, trials_);
        if (!found) ran = found.error();
        if (!found || !*found) return std::nullopt;
        failing.symptom = std::move((*found)->symptom);
        return Hit{(*found)->index, failing.symptom.tick};
    };
    failing.repro = redoubt::shrink(failing.repro, horizon, judge, [&](const Repro& best) {
        if (on_progress) on_progress({best, failing.symptom});
    });
    REDOUBT_TRY(ran);
    return failing;
}

Result<Failing> Shrinker::shrink(Failing failing, const std::function<void(const Failing&)>& on_progress) {
    const Tick horizon = failing.repro.stop;
    failing.repro.end_at(failing.symptom.tick);
    REDOUBT_TRY(keep_failing_expectation(failing));
    if (failing.symptom.status != Status::timeout) return search(std::move(failing), horizon, on_progress);

    const PoolLimits limits = pool_.limits;
    REDOUBT_TRY(shorten_timeout(failing));
    REDOUBT_TRY_ASSIGN(const Failing hasty, search(failing, horizon, on_progress));
    pool_.limits = limits;
    REDOUBT_TRY_ASSIGN(const Symptom confirmed, try_once(pool_, trial_, hasty.repro));
    if (pool_.is_interrupted()) return hasty;
    // A busy machine can make a candidate look hung in so short a time.
    if (!confirmed.is_like(failing.symptom)) return search(std::move(failing), horizon, on_progress);
    return Failing{hasty.repro, confirmed};
}

Result<std::string> Shrinker::replay_of(const Failing& failing, std::span<const Expectation> wanted) {
    const std::string_view cause = to_string(failing.symptom.status);
    REDOUBT_TRY_ASSIGN(JobEnd end, pool_.run_one(
                                       [&] {
                                           if (failing.symptom.status == Status::invariant)
                                               return record_by_plain_model(failing.repro, {});
                                           return failing.symptom.is_fatal()
                                                      ? record_by_plain_model(failing.repro, cause)
                                                      : record_with(failing.repro, wanted);
                                       },
                                       Pool::Urgency::even_if_interrupted));
    return status_of(end) == Status::passed ? std::move(end.text)
                                            : record_without_playing(failing.repro, cause);
}

void write_size(json::Writer& out, const Repro& repro) {
    out.member("commands", repro.commands.size());
    out.member("ticks", (repro.stop - repro.header.start_tick()).raw);
    out.member("waves", repro.header.game->waves.size());
    out.member("spawn_entries", repro.entries());
}

void write_script(json::Writer& out, const Repro& repro) {
    out.array([&] {
        for (const TimedCommand& timed : repro.commands) out.value(to_string(*repro.header.game, timed));
    });
}

}  // namespace redoubt::cli
