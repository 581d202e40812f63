#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "cli/legacy/games.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/log_options.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "cli/shrink/diagnosis.hpp"
#include "cli/shrink/shrinker.hpp"
#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/shell.hpp"
#include "core/io/temporary_folder.hpp"
#include "core/process/clock.hpp"
#include "report/shrink_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFailingFile{"FILE", "", "The replay that fails", Option::Count::required};

/// Keeps the file up to date as the search goes, so that even a kill loses little.
class Keeper {
public:
    Keeper(Shrinker& shrinker, std::vector<std::string> paths, std::span<const Expectation> wanted)
        : shrinker_(shrinker), paths_(std::move(paths)), wanted_(wanted) {}

    Result<> save(const Failing& best) {
        REDOUBT_TRY_ASSIGN(const std::string text, shrinker_.replay_of(best, wanted_));
        for (const std::string& path : paths_) {
            if (previous_.contains(path) || is_stream(path)) {
                REDOUBT_TRY(write_file(path, text));
            } else {
                REDOUBT_TRY_ASSIGN(previous_[path], write_file_keeping_previous(path, text));
            }
        }
        saved_ = text;
        saved_us_ = steady_us();
        return {};
    }

    /// A replay that was there may be another bug's only repro, as after `-o *.replay`. It stays beside the
    /// result unless it is the same.
    Result<> finish(const Failing& best) {
        REDOUBT_TRY(save(best));
        for (const auto& [path, previous] : previous_) {
            if (previous.empty()) continue;
            std::error_code ignored;
            if (const Result<std::string> old = read_file(previous, saved_.size());
                old && (old->empty() || *old == saved_))
                std::filesystem::remove(previous, ignored);
            else
                mention_previous(path, previous);
        }
        return {};
    }

    void note(const Failing& best, bool is_quiet) {
        constexpr std::int64_t kEveryUs = 2'000'000;
        if (steady_us() - saved_us_ < kEveryUs || !save(best) || is_quiet) return;
        fmt::print(stderr, "so far: {} and {}, after {}\n",
                   counted(std::ssize(best.repro.commands), "command"),
                   counted((best.repro.stop - best.repro.header.start_tick()).raw, "tick"),
                   counted(shrinker_.trials(), "trial"));
    }

private:
    Shrinker& shrinker_;
    std::vector<std::string> paths_;
    std::span<const Expectation> wanted_;
    std::map<std::string, std::string> previous_;  ///< Where each path's earlier file is, if it had one.
    std::string saved_;
    std::int64_t saved_us_ = steady_us();
};

std::string rerun_command(const Arguments& arguments, const std::string& path, const Symptom& symptom) {
    if (const std::optional<std::string> test = arguments.text(kTest)) return command_for(*test, path);
    if (const std::optional<std::string> against = arguments.text(kAgainst))
        return shell_line(
            std::vector<std::string>{"redoubt", "diff", as_operand(path), "--against", *against});
    return symptom.rerun_command(path, arguments);
}

Result<ExitCode> shrink_file(Invocation& call) {
    const Arguments& arguments = call.arguments();
    const std::string path = arguments.all(kFailingFile).front();
    const std::vector<std::string> outputs = call.outputs(".replay");
    if (outputs.empty()) return usage_error("the result needs a name: -o FILE.replay");
    if (arguments.has(kAgainst) && arguments.has(kTest))
        return usage_error("give either --against or --test");
    if (arguments.has(kAgainst)) REDOUBT_TRY(arguments.refuse({kExpect, kInvariantsFirst}, "with --against"));
    if (arguments.has(kTest)) REDOUBT_TRY(arguments.refuse({kInvariantsFirst}, "with --test"));
    REDOUBT_TRY_ASSIGN(const PoolLimits limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(Recording recording, open_recording(call, path));
    if (recording.header.is_saved_game) return nothing_to_shrink(path, "this is a saved game, not a replay");
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_replay(call, std::move(recording)));
    note_game(call, spec.header);
    for (const std::string& output : outputs) REDOUBT_TRY(call.files().claim(output, FileKind::replay));

    Pool pool(limits);
    REDOUBT_TRY_ASSIGN(const TemporaryFolder folder, TemporaryFolder::create());
    Repro original = repro_of(spec);
    // A user's test gets the play at its recorded length.
    if (arguments.has(kTest)) original.stop = spec.recording->last_tick;
    REDOUBT_TRY_ASSIGN(const Diagnosis found, find_failure(pool, arguments, original, folder.path()));
    if (pool.is_interrupted()) {
        call.fail({"interrupted", "interrupted before the failure was seen"});
        return ExitCode::interrupted;
    }
    if (found.symptom.status == Status::passed) return explain_passing(pool, path, spec);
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
    REDOUBT_TRY(keeper.finish(best));

    original.stop = spec.recording->last_tick;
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
            report::untyped<report::describe_shrink>,
            {".replay"}};
}

}  // namespace redoubt::cli
