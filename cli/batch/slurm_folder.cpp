#include "cli/batch/slurm_folder.hpp"

#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>

#include "cli/batch/options.hpp"
#include "cli/legacy/verify.hpp"
#include "cli/log_options.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "cli/reports.hpp"
#include "core/io/file.hpp"
#include "core/io/file_error.hpp"
#include "core/io/shell.hpp"
#include "core/process/process.hpp"
#include "report/batch/merge.hpp"

namespace redoubt::cli::slurm {
namespace {

namespace fs = std::filesystem;

// The count of shards is spelled out, since Slurm's own changes when a part of the array is submitted again.
// An #SBATCH line is only a default, which the user's options and variables override. The result is
// not written with -o, by which a task that is cancelled would make the folder again after its removal.
constexpr std::string_view kScript = R"(#!/bin/bash
#SBATCH --job-name=redoubt
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY
cd {here} || exit
result={folder}/shard-$SLURM_ARRAY_TASK_ID.json
part=$result.$HOSTNAME.$$
{command}{jobs} --shard "$SLURM_ARRAY_TASK_ID/{count}" --json <{folder}/replays >"$part"
code=$?
mv "$part" "$result" && exit $((code == 1 ? 0 : code))
)";

Result<std::string> task_command(const Arguments& arguments, const BatchSettings& settings) {
    REDOUBT_TRY_ASSIGN(const std::string program, own_executable());
    const std::size_t pictures = settings.wants_evidence ? settings.max_pictures : 0;
    std::vector<std::string> words{program, "batch", "-", std::string(kMaxPictures.name()),
                                   std::to_string(pictures)};
    arguments.spell(std::array{kJobs, kTimeout, kMemoryLimit, kKnownFailures, kVerbose, kLogFilter}, words);
    arguments.spell(verify_options().options, words);
    arguments.spell(override_options().options, words);
    return shell_line(words);
}

}  // namespace

Result<std::string> make_folder(const std::string& parent, const Arguments& arguments, const Corpus& corpus,
                                const BatchSettings& settings, int shard_count) {
    REDOUBT_TRY_ASSIGN(const std::string command, task_command(arguments, settings));
    std::error_code error;
    const fs::path here = fs::current_path(error);
    std::string folder = here / (fs::path(parent) / "redoubt-slurm-XXXXXX").lexically_normal();
    if (folder.find('\\') != std::string::npos)
        return usage_error("Slurm cannot write logs to a path with a backslash; give another --slurm-dir");
    if (!error) fs::create_directories(fs::path(folder).parent_path(), error);
    if (error || mkdtemp(folder.data()) == nullptr) return cannot_write(folder, error ? error : last_error());

    std::string list;
    for (const Corpus::Entry& entry : corpus.entries) list += entry.path + '\0';
    REDOUBT_TRY(write_file(folder + "/replays", list));

    // Where Slurm does not bind a task to its cores, the task would otherwise take all of the node's.
    const std::string_view jobs = arguments.has(kJobs) ? "" : R"( -j "${SLURM_CPUS_ON_NODE:-1}")";
    REDOUBT_TRY(
        write_file(script_in(folder),
                   fmt::format(kScript, fmt::arg("here", shell_word(here.native())),
                               fmt::arg("command", command), fmt::arg("jobs", jobs),
                               fmt::arg("count", shard_count), fmt::arg("folder", shell_word(folder)))));
    return folder;
}

std::string script_in(const std::string& folder) { return folder + "/task.sh"; }

std::string result_in(const std::string& folder, int shard) {
    return fmt::format("{}/shard-{}.json", folder, shard);
}

Result<report::StoredResult> read_result(const std::string& folder, const Corpus& corpus,
                                         report::Shard shard) {
    const std::string path = result_in(folder, shard.index);
    REDOUBT_TRY_ASSIGN(std::string text, read_file(path, kMostResultBytes));
    Result<report::StoredResult> result = report::StoredResult::of(path, std::move(text));
    if (!result) return Diagnostic{"slurm", "its result is damaged: " + result.error().message};
    REDOUBT_TRY_ASSIGN(const report::Batch batch, report::merge_some_shards({&*result, 1}));
    if (batch.interrupted) return Diagnostic{"slurm", "it was interrupted"};
    if (batch.corpus_id != corpus.id)
        return Diagnostic{"slurm",
                          "it saw other replays; they have changed, or are not on a shared file system"};
    if (batch.shard.value_or(report::Shard{}) != shard)
        return Diagnostic{"slurm", "its result is that of another shard"};
    return result;
}

}  // namespace redoubt::cli::slurm
