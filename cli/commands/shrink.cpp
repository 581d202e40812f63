#include <algorithm>

#include <fmt/core.h>

#include "cli/log_options.hpp"
#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/pool/limits.hpp"
#include "cli/pool/worker.hpp"
#include "cli/shrink/shrinker.hpp"
#include "cli/temporary_folder.hpp"
#include "core/io/file.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "report/text.hpp"
#include "sim/replay/playback.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFailingFile{"FILE", "", "The replay that fails", Option::Count::required};
constexpr Option kTest{
    "--test", "COMMAND",
    "Shrink while this shell command, given a replay at {} or at its end, exits as it does now"};
constexpr Option kInvariantsFirst{"--invariants", "",
                                  "Shrink a broken invariant even if a later failure would be found without"};

/// The trial that a play fails, and how.
struct Case {
    Trial trial;
    Symptom symptom;
};

Diagnostic nothing_to_shrink(const std::string& path, std::string message) {
    return {"nothing-to-shrink", std::move(message), {path}};
}

Repro repro_of(const Plan& plan) {
    // A game that reached its end may take longer to reach it with other input, but not for ever.
    const Tick recorded = plan.recording->last_tick;
    Repro repro{plan.header, plan.commands, plan.stop};
    if (plan.recording->ending && plan.recording->ending->outcome != to_string(Outcome::running))
        repro.stop = std::min(kMaxTick, recorded * 2 + kSecond * 60);
    // What comes due after a recording was cut short was never put to the test.
    if (plan.is_truncated())
        std::erase_if(repro.header.expectations, [&](const Expectation& one) {
            return one.when == Expectation::When::end ||
                   (one.when == Expectation::When::at_tick && one.tick > repro.stop);
        });
    return repro;
}

Diagnostic explain_passing(Pool& pool, const std::string& path, const Plan& plan) {
    const Result<JobEnd> verified = pool.run_one([&] {
        const Plan recorded = plan_to_verify(*plan.recording);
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
                          "the build that recorded it ({}) as "
                          "--against EXE, or turn a field that 'redoubt replay' lists into an --expect",
                          printable(plan.recording->header.build)));
}

Result<Case> find_own_failure(Pool& pool, const Arguments& arguments, const Repro& repro) {
    const OwnChecks checks{.invariants = arguments.has(kInvariantsFirst),
                           .stops_at_failure = arguments.has(kInvariantsFirst)};
    REDOUBT_TRY_ASSIGN(Symptom symptom, try_once(pool, own_trial(checks), repro));
    if (symptom.status == Status::passed && !checks.invariants) {
        REDOUBT_TRY_ASSIGN(symptom, try_once(pool, own_trial({.invariants = true}), repro));
    }
    return Case{own_trial({.invariants = symptom.status == Status::invariant}), std::move(symptom)};
}

/// A test may fail on a bug, or succeed on it as those for other reducers do. Either way it must tell this
/// play from an empty one.
Result<> check_test(Pool& pool, const Case& found, Repro repro) {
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
    const std::string said = report::Parsed::ours(found.symptom.result).root()["said"].text();
    return Diagnostic{"nothing-to-shrink",
                      fmt::format("--test: the command exits with {} on this play, recorded with fresh "
                                  "hashes, and on an empty one too{}{}",
                                  empty.mark, said.empty() ? "" : "; it says: ", said)};
}

Result<Case> find_failure(Pool& pool, const Arguments& arguments, const Repro& repro,
                          const std::string& folder) {
    const std::optional<std::string> against = arguments.text(kAgainst);
    const std::optional<std::string> test = arguments.text(kTest);
    if (!against && !test) return find_own_failure(pool, arguments, repro);
    // Another program would inherit the limit, and one with AddressSanitizer could not start under it.
    if (!arguments.has(kMemoryLimit)) pool.limits.memory_bytes = PoolLimits::kAnyMemory;
    Case found{against ? trial_against(*against, folder) : users_trial(*test, folder), {}};
    REDOUBT_TRY_ASSIGN(found.symptom, try_once(pool, found.trial, repro));
    if (test) REDOUBT_TRY(check_test(pool, found, repro));
    if (against && found.symptom.status == Status::passed)
        return Diagnostic{"nothing-to-shrink", "--against: the two builds agree on every tick of it"};
    return found;
}

/// Keeps the file up to date as the search goes, so that even a kill loses little.
class Keeper {
public:
    Keeper(Shrinker& shrinker, std::vector<std::string> paths, std::span<const Expectation> wanted)
        : shrinker_(shrinker), paths_(std::move(paths)), wanted_(wanted) {}

    Result<> save(const Failing& best) {
        REDOUBT_TRY_ASSIGN(const std::string text, shrinker_.replay_of(best, wanted_));
        for (const std::string& path : paths_) REDOUBT_TRY(write_file(path, text));
        saved_us_ = now_us();
        return {};
    }

    void note(const Failing& best, bool is_quiet) {
        constexpr std::int64_t kEveryUs = 2'000'000;
        if (now_us() - saved_us_ < kEveryUs || !save(best) || is_quiet) return;
        fmt::print(stderr, "so far: {} and {}, after {}\n",
                   report::counted(std::ssize(best.repro.commands), "command"),
                   report::counted((best.repro.stop - best.repro.header.start_tick()).raw, "tick"),
                   report::counted(shrinker_.trials(), "trial"));
    }

private:
    Shrinker& shrinker_;
    std::vector<std::string> paths_;
    std::span<const Expectation> wanted_;
    std::int64_t saved_us_ = now_us();
};

std::string rerun_command(const Arguments& arguments, const std::string& path, const Symptom& symptom) {
    if (const std::optional<std::string> test = arguments.text(kTest)) return command_for(*test, path);
    if (const std::optional<std::string> against = arguments.text(kAgainst))
        return shell_line(std::vector<std::string>{"redoubt", "diff", path, "--against", *against});
    return symptom.rerun_command(path, arguments);
}

Result<ExitCode> shrink_file(Invocation& call) {
    const Arguments& arguments = call.arguments();
    const std::string path = arguments.all(kFailingFile).front();
    const std::vector<std::string> outputs = call.outputs(".replay");
    if (outputs.empty()) return usage_error("the result needs a name: -o FILE.replay");
    if (arguments.has(kAgainst) && arguments.has(kTest))
        return usage_error("give either --against or --test");
    REDOUBT_TRY_ASSIGN(const PoolLimits limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(Recording recording, open_recording(call, path));
    if (recording.header.is_saved_game) return nothing_to_shrink(path, "this is a saved game, not a replay");
    REDOUBT_TRY_ASSIGN(const Plan plan, plan_replay(call, std::move(recording)));
    for (const std::string& output : outputs) REDOUBT_TRY(call.claim_output(output));

    Pool pool(limits);
    REDOUBT_TRY_ASSIGN(const TemporaryFolder folder, TemporaryFolder::create());
    Repro original = repro_of(plan);
    // A user's test gets the play at its recorded length.
    if (arguments.has(kTest)) original.stop = plan.recording->last_tick;
    REDOUBT_TRY_ASSIGN(const Case found, find_failure(pool, arguments, original, folder.path()));
    if (pool.is_interrupted()) {
        call.fail({"interrupted", "interrupted before the failure was seen"});
        return ExitCode::interrupted;
    }
    if (found.symptom.status == Status::passed) return explain_passing(pool, path, plan);
    if (found.symptom.mark == to_string(Outcome::running) &&
        found.symptom.message.find("never came due") != std::string::npos)
        return nothing_to_shrink(path, found.symptom.message);
    if (!found.symptom.was_played()) return nothing_to_shrink(path, found.symptom.message);

    Shrinker shrinker(pool, found.trial);
    Keeper keeper(shrinker, outputs, original.header.expectations);
    REDOUBT_TRY_ASSIGN(const Failing best,
                       shrinker.shrink({original, found.symptom}, [&](const Failing& so_far) {
                           keeper.note(so_far, arguments.has(kQuiet));
                       }));
    REDOUBT_TRY(keeper.save(best));

    original.stop = plan.recording->last_tick;
    return call.answer(pool.is_interrupted() ? ExitCode::interrupted : ExitCode::ok, [&](json::Writer& out) {
        out.member("file", path);
        out.member("output", outputs.front());
        best.symptom.write(out);
        out.key("before").object([&] { write_size(out, original); });
        out.key("after").object([&] { write_size(out, best.repro); });
        write_script(out.key("script"), best.repro);
        out.member("trials", shrinker.trials());
        out.member("interrupted", pool.is_interrupted());
        out.member("rerun", rerun_command(arguments, outputs.front(), best.symptom));
    });
}

}  // namespace

Subcommand shrink_command() {
    return {"shrink",
            "Cut a failing replay down to the least input that still fails",
            "redoubt shrink bug.replay --expect 'always home_hp >= 5' -o small.replay",
            {{"Options",
              {kFailingFile, kExpect, kInvariantsFirst, kAgainst, kTest, kJobs, kTimeout, kMemoryLimit}},
             override_options()},
            shrink_file,
            {".replay"}};
}

}  // namespace redoubt::cli
