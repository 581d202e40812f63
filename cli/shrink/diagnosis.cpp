#include "cli/shrink/diagnosis.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "core/io/text.hpp"
#include "report/result.hpp"
#include "sim/legacy/playback.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {
namespace {

Result<Diagnosis> find_own_failure(Pool& pool, const Arguments& arguments, const Repro& repro) {
    const OwnChecks checks{.invariants = arguments.has(kInvariantsFirst),
                           .stops_at_failure = arguments.has(kInvariantsFirst)};
    REDOUBT_TRY_ASSIGN(Symptom symptom, try_once(pool, own_trial(checks), repro));
    if (symptom.status == Status::passed && !checks.invariants) {
        REDOUBT_TRY_ASSIGN(symptom, try_once(pool, own_trial({.invariants = true}), repro));
    }
    return Diagnosis{own_trial({.invariants = symptom.status == Status::invariant}), std::move(symptom)};
}

/// A test may fail on a bug, or succeed on it as those for other reducers do. Either way it must tell this
/// play from an empty one.
Result<> check_test(Pool& pool, const Diagnosis& found, Repro repro) {
    if (found.symptom.is_fatal() && !found.symptom.is_of_test())
        return Diagnostic{
            "nothing-to-shrink",
            fmt::format(
                "--test: it gave no answer ({}); if this build itself fails on the play, leave out --test",
                found.symptom.cause)};
    repro.commands.clear();
    repro.stop = repro.header.start_tick();
    REDOUBT_TRY_ASSIGN(const Symptom empty, try_once(pool, found.trial, repro));
    if (!found.symptom.is_of_test() || empty.mark != found.symptom.mark) return {};
    const std::string said = report::StoredResult::ours(found.symptom.result).root()["said"].text();
    return Diagnostic{"nothing-to-shrink",
                      fmt::format("--test: the command exits with {} on this play, recorded with fresh "
                                  "hashes, and on an empty one too{}{}",
                                  empty.mark, said.empty() ? "" : "; it says: ", said)};
}

}  // namespace

Diagnostic nothing_to_shrink(const std::string& path, std::string message) {
    return {"nothing-to-shrink", std::move(message), {path}};
}

Repro repro_of(const RunSpec& spec) {
    // A game that reached its end may take longer to reach it with other input, but not for ever.
    const Tick recorded = spec.recording->last_tick;
    Repro repro{spec.header, spec.commands, spec.stop};
    if (spec.recording->ending && spec.recording->ending->outcome != to_string(Outcome::running))
        repro.stop = std::min(kMaxTick, recorded * 2 + kSecond * 60);
    // What comes due after a recording was cut short was never put to the test.
    if (spec.is_truncated())
        std::erase_if(repro.header.expectations, [&](const Expectation& one) {
            return one.when == Expectation::When::end ||
                   (one.when == Expectation::When::at_tick && one.tick > repro.stop);
        });
    return repro;
}

Result<Diagnosis> find_failure(Pool& pool, const Arguments& arguments, const Repro& repro,
                               const std::string& folder) {
    const std::optional<std::string> against = arguments.text(kAgainst);
    const std::optional<std::string> test = arguments.text(kTest);
    if (!against && !test) return find_own_failure(pool, arguments, repro);
    // Another program would inherit the limit, and one with AddressSanitizer could not start under it.
    if (!arguments.has(kMemoryLimit)) pool.limits.memory_bytes = PoolLimits::kAnyMemory;
    Diagnosis found{against ? trial_against(*against, folder) : users_trial(*test, folder), {}};
    REDOUBT_TRY_ASSIGN(found.symptom, try_once(pool, found.trial, repro));
    if (test) REDOUBT_TRY(check_test(pool, found, repro));
    if (against && found.symptom.status == Status::passed)
        return Diagnostic{"nothing-to-shrink", "--against: the two builds agree on every tick of it"};
    return found;
}

Diagnostic explain_passing(Pool& pool, const std::string& path, const RunSpec& spec) {
    const Result<JobEnd> verified = pool.run_one([&] {
        const RunSpec recorded = plan_to_verify(*spec.recording);
        Playback playback(recorded);
        playback.play_to_end();
        return std::string(to_string(playback.status()));
    });
    if (!verified || verified->text != to_string(Status::desync))
        return nothing_to_shrink(
            path,
            "it does not fail here; say what is wrong with it by --expect, --against EXE or --test COMMAND");
    return nothing_to_shrink(
        path, fmt::format("it only differs from its recorded hashes, and those hold for no other input. Give "
                          "the build that recorded it ({}) as --against EXE, or turn a field that "
                          "'redoubt replay' lists into an --expect",
                          printable(spec.recording->header.build)));
}

}  // namespace redoubt::cli
