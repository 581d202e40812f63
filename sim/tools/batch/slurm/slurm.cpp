#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>

#include <fmt/format.h>
#include <poll.h>

#include "core/io/file.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/process/clock.hpp"
#include "core/process/process.hpp"
#include "sim/tools/batch/batch.hpp"
#include "sim/tools/batch/merge.hpp"
#include "sim/tools/batch/slurm/queue.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

constexpr int kMostTries = 3;
constexpr int kMostSbatchTries = 5;
constexpr int kMostSilentLooks = 30;

/// Slurm can give a passing reason for a wait, so a bad one counts only when it is seen this often in a row.
constexpr int kLooksToBeSure = 3;

constexpr std::int64_t kFirstPollMs = 1000;
constexpr std::int64_t kLongestNapMs = 500;

// The count of shards is spelled out, since Slurm's own changes when a part of the array is submitted again.
// An #SBATCH line is only a default, which the user's options and variables override. The result is
// not written with -o, by which a task that is cancelled would make the folder again after its removal.
constexpr std::string_view kScript = R"(#!/bin/bash
#SBATCH --job-name=redoubt
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY
cd {here} || exit
result={folder}/shard-$SLURM_ARRAY_TASK_ID.json
part=$result.$HOSTNAME.$$
{program} batch - {flags}{jobs} --shard "$SLURM_ARRAY_TASK_ID/{count}" --json <{folder}/replays >"$part"
code=$?
mv "$part" "$result" && exit $((code == 1 ? 0 : code))
)";

std::string script_in(const std::string& folder) { return folder + "/task.sh"; }

std::string result_in(const std::string& folder, int shard) {
    return fmt::format("{}/shard-{}.json", folder, shard);
}

std::set<std::string> files_in(const std::string& folder, std::string_view extension) {
    std::set<std::string> paths;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (at->path().extension() == extension) paths.insert(at->path());
    }
    return paths;
}

/// Makes the folder through which the tasks get their script and the list of replays, and hand back their
/// results. Returns its absolute path.
Result<std::string> make_job_folder(const Corpus& corpus, const SlurmOptions& options) {
    REDOUBT_TRY_ASSIGN(const std::string program, own_executable());
    std::error_code error;
    const fs::path here = fs::current_path(error);
    std::string folder = here / (fs::path(options.parent_folder) / "redoubt-slurm-XXXXXX").lexically_normal();
    if (folder.find('\\') != std::string::npos)
        return usage_error("Slurm cannot write logs to a path with a backslash; give another --slurm-dir");
    if (!error) fs::create_directories(fs::path(folder).parent_path(), error);
    if (error || mkdtemp(folder.data()) == nullptr) return cannot_write(folder, error ? error : last_error());

    std::string list;
    for (const Corpus::Entry& entry : corpus.entries) list += entry.path + '\0';
    REDOUBT_TRY(write_file(folder + "/replays", list));

    // Where Slurm does not bind a task to its cores, the task would otherwise take all of the node's.
    const std::string_view jobs = options.sets_jobs ? "" : R"( -j "${SLURM_CPUS_ON_NODE:-1}")";
    const std::string script = fmt::format(
        kScript, fmt::arg("here", shell_word(here.native())), fmt::arg("folder", shell_word(folder)),
        fmt::arg("program", shell_word(program)), fmt::arg("flags", shell_line(options.task_words)),
        fmt::arg("jobs", jobs), fmt::arg("count", options.shards));
    REDOUBT_TRY(write_file(script_in(folder), script));
    return folder;
}

/// A shard's whole result, or else why there is none.
Result<SavedBatch> read_shard(const std::string& path, const Corpus& corpus, const Shard& shard) {
    const auto unusable = [](std::string why) { return Diagnostic{"slurm", std::move(why)}; };
    REDOUBT_TRY_ASSIGN(std::string text, read_file(path, kMostResultBytes));
    const Result<StoredResult> stored = StoredResult::of(path, std::move(text));
    if (!stored) return unusable("its result is damaged: " + stored.error().message);
    REDOUBT_TRY_ASSIGN(SavedBatch saved, read_saved_batch(*stored));
    const BatchResult& batch = saved.result;
    if (batch.interrupted) return unusable("it was interrupted");
    if (batch.corpus != corpus.identity())
        return unusable("it saw other replays; they have changed, or are not on a shared file system");
    if (!batch.shard || batch.shard->index != shard.index || batch.shard->count != shard.count)
        return unusable("its result is that of another shard");
    return saved;
}

/// A shard that has not given its result yet.
struct AwaitedShard {
    std::string trouble = "it left no result";
    std::optional<fs::file_time_type> read{};  ///< The version of its result that was found wanting.
};

/// Sees the shards of one batch through the queue.
class JobArray {
public:
    JobArray(const Corpus& corpus, const SlurmOptions& options, std::string folder, Interrupts& interrupts,
             const ProgressScreen& screen)
        : corpus_(corpus),
          options_(options),
          folder_(std::move(folder)),
          interrupts_(interrupts),
          progress_(screen, "shards", options.shards) {
        for (int shard = 1; shard <= options.shards; ++shard) awaited_[shard] = {};
    }

    /// Merges the results of all shards, or after an interrupt of those that finished.
    Result<BatchResult> run() {
        for (int tries = 0; !awaited_.empty() && !interrupts_.happened(); ++tries) {
            if (tries == kMostTries) return lost_for_good();
            if (tries > 0) forget_bad_results();
            REDOUBT_TRY(submit_and_wait());
        }
        if (results_.empty()) return BatchResult{};
        return merge_shards(std::move(results_),
                            awaited_.empty() ? MissingShards::refuse : MissingShards::allow);
    }

private:
    void forget_bad_results() {
        for (auto& [shard, awaited] : awaited_) {
            kCliLog(log::Level::warning, "submitting shard {} of {} again: {}", shard, options_.shards,
                    awaited.trouble);
            awaited = {};
            std::error_code ignored;
            fs::remove(result_in(folder_, shard), ignored);
        }
    }

    /// Submits the awaited shards and waits for them. It tries again when sbatch fails, since its exit code
    /// does not tell a busy controller from a refusal.
    Result<> submit_and_wait() {
        for (int tries = 1;; ++tries) {
            std::vector<int> shards(awaited_.size());
            std::ranges::transform(awaited_, shards.begin(), [](const auto& entry) { return entry.first; });
            const Result<slurm::Job> job =
                slurm::submit(script_in(folder_), folder_, shards, options_.sbatch_words);
            if (job) {
                kCliLog(log::Level::info, "submitted job {}, which works in {}", job->id, folder_);
                const Result<> waited = wait_for(*job);
                progress_.erase();
                if (!waited || interrupts_.happened()) cancel(*job);
                return waited;
            }
            if (job.error().code != slurm::kSbatchFailed || tries == kMostSbatchTries)
                return Diagnostic{"slurm", job.error().message};
            if (tries == 1) kCliLog(log::Level::warning, "{}; trying again", job.error().message);
            if (!collect_for(std::min(options_.poll_ms, kFirstPollMs << (tries - 1)))) return {};
        }
    }

    /// Returns when all results are in, no more can come from this job, or an interrupt has come.
    Result<> wait_for(const slurm::Job& job) {
        const std::int64_t start_ms = steady_ms();
        slurm::JobState latest;
        for (int silent_looks = 0, same_looks = 0;;) {
            // Everybody shares the controller, so it is asked less often as the job goes on.
            const std::int64_t pause_ms =
                std::min(options_.poll_ms, kFirstPollMs + (steady_ms() - start_ms) / 4);
            if (!collect_for(pause_ms)) return {};
            const Result<slurm::JobState> state = slurm::state_of(job, interrupts_);
            silent_looks = state ? 0 : silent_looks + 1;
            if (silent_looks == kMostSilentLooks)
                return Diagnostic{"slurm", fmt::format("could not get the state of job {} in {} tries: {}",
                                                       job.id, kMostSilentLooks, state.error().message)};
            if (!state) continue;
            if (state->status == slurm::QueueStatus::ended) {
                // A shared file system may show the last results a little late.
                collect_for(pause_ms);
                return {};
            }
            same_looks = *state == latest ? same_looks + 1 : 1;
            latest = *state;
            if (same_looks != kLooksToBeSure) continue;
            REDOUBT_TRY_ASSIGN(const bool goes_on, act_on(job, latest));
            if (!goes_on) return {};
        }
    }

    /// Deals with a job that stays in one state. Returns whether to go on waiting for it.
    Result<bool> act_on(const slurm::Job& job, const slurm::JobState& state) {
        if (state.status == slurm::QueueStatus::impossible)
            return Diagnostic{"slurm",
                              fmt::format("job {} can never start, for the reason {}; change the --sbatch "
                                          "options to ask for what the cluster allows",
                                          job.id, quote(state.reason))};
        if (state.status == slurm::QueueStatus::failed) {
            for (auto& entry : awaited_) entry.second.trouble = "Slurm could not launch it: " + state.reason;
            cancel(job);
            return false;
        }
        if (state.status == slurm::QueueStatus::blocked) {
            progress_.erase();
            kCliLog(log::Level::warning, "job {} cannot start for now, for the reason {}; still waiting",
                    job.id, quote(state.reason));
        }
        return true;
    }

    /// Takes results as they come for that long. Returns whether there is still a reason to wait.
    bool collect_for(std::int64_t ms) {
        for (const std::int64_t end_ms = steady_ms() + ms;;) {
            // One listing is far cheaper on a shared file system than asking after each file.
            const std::set<std::string> files = files_in(folder_, ".json");
            const std::size_t taken = std::erase_if(awaited_, [&](const auto& entry) {
                return files.contains(result_in(folder_, entry.first)) && take(entry.first);
            });
            progress_.advance(static_cast<std::int64_t>(taken));
            if (awaited_.empty() || interrupts_.happened()) return false;
            const std::int64_t left_ms = end_ms - steady_ms();
            if (left_ms <= 0) return true;
            pollfd interrupt{interrupts_.descriptor(), POLLIN, 0};
            poll(&interrupt, 1, static_cast<int>(std::min(left_ms, kLongestNapMs)));
        }
    }

    /// Takes a shard's result if it is good. A bad one is not final, since Slurm may run a task again by
    /// itself.
    bool take(int shard) {
        const std::string path = result_in(folder_, shard);
        std::error_code ignored;
        const fs::file_time_type version = fs::last_write_time(path, ignored);
        if (awaited_.at(shard).read == version) return false;
        Result<SavedBatch> result = read_shard(path, corpus_, {shard, options_.shards});
        if (!result) {
            awaited_.at(shard) = {result.error().message, version};
            return false;
        }
        results_.push_back(*std::move(result));
        return true;
    }

    static void cancel(const slurm::Job& job) {
        if (const Result<> cancelled = slurm::cancel(job); !cancelled)
            kCliLog(log::Level::error, "job {} may still be running: {}", job.id, cancelled.error().message);
    }

    Diagnostic lost_for_good() const {
        const auto& [shard, awaited] = *awaited_.begin();
        const std::string others =
            awaited_.size() > 1 ? fmt::format(", like {} more", awaited_.size() - 1) : "";
        const std::string log = slurm::log_of(folder_, shard);
        std::error_code ignored;
        return {
            "lost-shard",
            fmt::format("shard {} of {} was lost {} times{}: {}; {}", shard, options_.shards, kMostTries,
                        others, awaited.trouble,
                        fs::exists(log, ignored)
                            ? "see " + log
                            : fmt::format("there is no {}, so check that the nodes share that folder", log))};
    }

    const Corpus& corpus_;
    const SlurmOptions& options_;
    std::string folder_;
    Interrupts& interrupts_;
    Progress progress_;
    std::map<int, AwaitedShard> awaited_;
    std::vector<SavedBatch> results_;
};

}  // namespace

Result<BatchResult> run_on_slurm(const Corpus& corpus, const SlurmOptions& options,
                                 const ProgressScreen& screen) {
    REDOUBT_TRY(slurm::check_extras(options.sbatch_words));
    Interrupts interrupts;
    REDOUBT_TRY_ASSIGN(const std::string folder, make_job_folder(corpus, options));
    Result<BatchResult> batch = JobArray(corpus, options, folder, interrupts, screen).run();
    if (batch) batch->interrupted = interrupts.happened();
    std::error_code ignored;
    if (!batch && !files_in(folder, ".log").empty())
        kCliLog(log::Level::warning, "the tasks' logs are kept in {}", folder);
    else
        fs::remove_all(folder, ignored);
    return batch;
}

}  // namespace redoubt
