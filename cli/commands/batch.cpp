#include <algorithm>

#include "cli/batch/options.hpp"
#include "cli/batch/runner.hpp"
#include "cli/batch/slurm.hpp"
#include "cli/legacy/games.hpp"
#include "cli/legacy/verify.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "core/io/file.hpp"
#include "report/batch/forms.hpp"

namespace redoubt::cli {
namespace {

/// Whether `test` holds for the result of any replay.
bool any_result(const report::Batch& batch, const auto& test) {
    return std::ranges::any_of(batch.rows, [&](const report::BatchRow& row) {
        return test(report::StoredResult::ours(row.result).root());
    });
}

Result<> save_known_failures(const Arguments& arguments, const Corpus& corpus, const report::Batch& batch) {
    std::vector<KnownFailures::Outcome> outcomes;
    for (const report::BatchRow& row : batch.rows) {
        const report::StoredResult parsed = report::StoredResult::ours(row.result);
        const report::Node result = parsed.root();
        if (result["status"].raw() != "skipped")
            outcomes.push_back(outcome_of(corpus.entries[result["index"].integer()].path, result, arguments));
    }
    // It is read again, since someone may have edited it while the batch ran.
    const std::string& path = arguments.all(kSaveKnownFailures).back();
    REDOUBT_TRY_ASSIGN(const KnownFailures known, KnownFailures::read_to_update(path));
    return write_file(path, known.text_after(outcomes));
}

ExitCode batch_exit_code(const Arguments& arguments, const report::Batch& batch) {
    if (batch.interrupted) return ExitCode::interrupted;
    if (report::is_ok(batch)) return ExitCode::ok;
    const auto blames_the_build = [](report::Node result) {
        return result["cause"] && !result["known"] && was_played(result);
    };
    return arguments.has(kBisect) && !any_result(batch, blames_the_build) ? ExitCode::cannot_judge
                                                                          : ExitCode::check_failed;
}

Result<ExitCode> batch(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY(check_verify_options(arguments));
    REDOUBT_TRY_ASSIGN(const BatchSettings settings, parse_batch_settings(call));
    REDOUBT_TRY_ASSIGN(const std::optional<SlurmSettings> slurm, parse_slurm_settings(arguments));
    REDOUBT_TRY_ASSIGN(const Corpus corpus, find_corpus(arguments.all(kPaths)));
    for (const Corpus::Entry& entry : corpus.entries) call.files().note_input(entry.path);
    REDOUBT_TRY(note_override_files(call));
    const std::optional<std::string> list = arguments.text(kSaveKnownFailures);
    if (list) REDOUBT_TRY(call.files().claim(*list, FileKind::other));
    if (const std::optional<std::string> known = arguments.text(kKnownFailures))
        call.files().note_input(*known);
    REDOUBT_TRY(call.reserve_outputs());

    REDOUBT_TRY_ASSIGN(const report::Batch batch, slurm ? run_on_slurm(arguments, corpus, settings, *slurm)
                                                        : run_batch(call, corpus, settings));
    REDOUBT_TRY(report::check_something_fits(batch));
    if (list && !batch.interrupted) REDOUBT_TRY(save_known_failures(arguments, corpus, batch));
    return call.answer(batch_exit_code(arguments, batch),
                       [&](json::Writer& out) { report::write_batch(out, batch); });
}

}  // namespace

Subcommand batch_command() {
    return {
        "batch",
        "Verify many replays at once, and group their failures by cause",
        "redoubt batch replays/ --junit out/junit.xml -o out/report.html",
        {{"Options",
          {kPaths, kJobs, kTimeout, kMemoryLimit, kKnownFailures, kSaveKnownFailures, kJunit, kMaxPictures}},
         verify_options(),
         override_options(),
         {"Many machines", {kShard, kSlurm, kSbatch, kSlurmDir, kSlurmPoll}}},
        batch,
        report::reopen_batch,
        {".html", ".md"}};
}

}  // namespace redoubt::cli
