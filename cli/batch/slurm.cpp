#include "cli/batch/slurm.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>
#include <poll.h>

#include "cli/batch/options.hpp"
#include "cli/batch/slurm_folder.hpp"
#include "cli/batch/slurm_queue.hpp"
#include "cli/legacy/verify.hpp"
#include "cli/log_options.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "core/io/shell.hpp"
#include "core/process/clock.hpp"
#include "report/batch/merge.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMostTries = 3;
constexpr int kMostSbatchTries = 5;
constexpr int kMostSilentLooks = 30;

/// Slurm can give a passing reason for a wait, so a bad one counts only when it is seen this often in a row.
constexpr int kLooksToBeSure = 3;

constexpr std::int64_t kDefaultPollMs = 30'000;
constexpr std::int64_t kFirstPollMs = 1000;
constexpr std::int64_t kLongestNapMs = 500;

/// A shard that has not given its result yet.
struct Awaited {
    std::string trouble = "it left no result";
    std::optional<fs::file_time_type> read{};  ///< The version of its result that was found wanting.
};

/// Sees the shards of one batch through the queue.
class ArrayRun {
public:
    ArrayRun(const Arguments& arguments, const Corpus& corpus, const SlurmSettings& settings,
             std::string folder, Interrupts& interrupts)
        : arguments_(arguments),
          corpus_(corpus),
          settings_(settings),
          folder_(std::move(folder)),
          interrupts_(interrupts),
          progress_(standard_error_screen(arguments), "shards", settings.shards) {
        for (int shard = 1; shard <= settings.shards; ++shard) awaited_[shard] = {};
    }

    /// The results of all shards, or after an interrupt of those that finished.
    Result<std::vector<report::StoredResult>> run() {
        for (int tries = 0; !awaited_.empty() && !interrupts_.happened(); ++tries) {
            if (tries == kMostTries) return lost_for_good();
            if (tries > 0) forget_bad_results();
            REDOUBT_TRY_ASSIGN(const std::optional<slurm::Job> job, submit());
            if (!job) break;
            const Result<> waited = wait_for(*job);
            progress_.erase();
            if (!waited || interrupts_.happened()) cancel(*job);
            REDOUBT_TRY(waited);
        }
        return std::move(results_);
    }

private:
    void forget_bad_results() {
        for (auto& [shard, awaited] : awaited_) {
            kCliLog(log::Level::warning, "submitting shard {} of {} again: {}", shard, settings_.shards,
                    awaited.trouble);
            awaited = {};
            std::error_code ignored;
            fs::remove(slurm::result_in(folder_, shard), ignored);
        }
    }

    /// Submits the awaited shards, and tries again when sbatch fails, since its exit code does not tell a
    /// busy controller from a refusal. Returns nothing if there is no more reason to submit by then.
    Result<std::optional<slurm::Job>> submit() {
        for (int tries = 1;; ++tries) {
            std::vector<int> shards;
            shards.reserve(awaited_.size());
            for (const auto& entry : awaited_) shards.push_back(entry.first);
            const Result<slurm::Job> job =
                slurm::submit({slurm::script_in(folder_), folder_, shards, arguments_.all(kSbatch)});
            if (job) {
                kCliLog(log::Level::info, "submitted job {}, which works in {}", job->id, folder_);
                return std::optional(*job);
            }
            if (job.error().code != slurm::kSbatchFailed || tries == kMostSbatchTries)
                return Diagnostic{"slurm", job.error().message};
            if (tries == 1) kCliLog(log::Level::warning, "{}; trying again", job.error().message);
            if (!collect_for(std::min(settings_.poll_ms, kFirstPollMs << (tries - 1))))
                return std::optional<slurm::Job>();
        }
    }

    /// Returns when all results are in, no more can come from this job, or an interrupt has come.
    Result<> wait_for(const slurm::Job& job) {
        const std::int64_t start_ms = steady_ms();
        slurm::JobState latest;
        for (int silent_looks = 0, same_looks = 0;;) {
            // Everybody shares the controller, so it is asked less often as the job goes on.
            const std::int64_t pause_ms =
                std::min(settings_.poll_ms, kFirstPollMs + (steady_ms() - start_ms) / 4);
            if (!collect_for(pause_ms)) return {};
            const Result<slurm::JobState> state = slurm::state_of(job, interrupts_);
            silent_looks = state ? 0 : silent_looks + 1;
            if (silent_looks == kMostSilentLooks)
                return Diagnostic{"slurm", fmt::format("lost sight of job {} after {} tries: {}", job.id,
                                                       kMostSilentLooks, state.error().message)};
            if (!state) continue;
            if (state->prospect == slurm::Prospect::ended) {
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
        if (state.prospect == slurm::Prospect::impossible)
            return Diagnostic{"slurm",
                              fmt::format("job {} can never start, for the reason {}; change the --sbatch "
                                          "options to ask for what the cluster allows",
                                          job.id, quote(state.reason))};
        if (state.prospect == slurm::Prospect::failed) {
            for (auto& entry : awaited_) entry.second.trouble = "Slurm could not launch it: " + state.reason;
            cancel(job);
            return false;
        }
        if (state.prospect == slurm::Prospect::blocked) {
            progress_.erase();
            kCliLog(log::Level::warning, "job {} cannot start for now, for the reason {}; still waiting",
                    job.id, quote(state.reason));
        }
        return true;
    }

    /// Takes results as they come for that long. Returns whether there is still a reason to wait.
    bool collect_for(std::int64_t ms) {
        for (const std::int64_t end_ms = steady_ms() + ms;;) {
            collect();
            if (awaited_.empty() || interrupts_.happened()) return false;
            const std::int64_t left_ms = end_ms - steady_ms();
            if (left_ms <= 0) return true;
            pollfd interrupt{interrupts_.descriptor(), POLLIN, 0};
            poll(&interrupt, 1, static_cast<int>(std::min(left_ms, kLongestNapMs)));
        }
    }

    // One listing is far cheaper on a shared file system than asking after each file.
    void collect() {
        std::map<std::string, fs::directory_entry> files;
        std::error_code error;
        for (fs::directory_iterator at(folder_, error), end; !error && at != end; at.increment(error))
            files.emplace(at->path(), *at);
        const std::int64_t had = std::ssize(results_);
        for (auto at = awaited_.begin(); at != awaited_.end();) {
            const auto file = files.find(slurm::result_in(folder_, at->first));
            const bool is_in =
                file != files.end() && take(at->first, at->second, file->second.last_write_time(error));
            at = is_in ? awaited_.erase(at) : std::next(at);
        }
        progress_.advance(std::ssize(results_) - had);
    }

    /// A bad result is not final, since Slurm may run a task again by itself.
    bool take(int shard, Awaited& awaited, fs::file_time_type version) {
        if (awaited.read == version) return false;
        Result<report::StoredResult> result = slurm::read_result(folder_, corpus_, {shard, settings_.shards});
        if (!result) {
            awaited = {result.error().message, version};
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
            fmt::format("shard {} of {} was lost {} times{}: {}; {}", shard, settings_.shards, kMostTries,
                        others, awaited.trouble,
                        fs::exists(log, ignored)
                            ? "see " + log
                            : fmt::format("there is no {}, so check that the nodes share that folder", log))};
    }

    const Arguments& arguments_;
    const Corpus& corpus_;
    const SlurmSettings& settings_;
    std::string folder_;
    Interrupts& interrupts_;
    Progress progress_;
    std::map<int, Awaited> awaited_;
    std::vector<report::StoredResult> results_;
};

/// The batch of an interrupted run, with the rows of the shards that finished.
Result<report::Batch> merge_finished(const Arguments& arguments, const Corpus& corpus,
                                     std::span<const report::StoredResult> results) {
    report::Batch batch = unplayed_batch(arguments, corpus);
    if (results.empty()) return batch;
    REDOUBT_TRY_ASSIGN(report::Batch finished, report::merge_some_shards(results));
    batch.jobs = finished.jobs;
    for (report::BatchRow& row : finished.rows) {
        const auto index =
            static_cast<std::size_t>(report::StoredResult::ours(row.result).root()["index"].integer());
        if (index < batch.rows.size()) batch.rows[index] = std::move(row);
    }
    return batch;
}

bool has_logs(const std::string& folder) {
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (at->path().extension() == ".log") return true;
    }
    return false;
}

}  // namespace

Result<std::optional<SlurmSettings>> parse_slurm_settings(const Arguments& arguments) {
    REDOUBT_TRY_ASSIGN(const std::optional<int> shards,
                       arguments.parsed(kSlurm, parse_whole<1, kMostShards>));
    if (!shards) {
        for (const Option& option : {kSbatch, kSlurmDir, kSlurmPoll}) {
            if (arguments.has(option)) return usage_error(fmt::format("{} needs --slurm N", option.name()));
        }
        return std::optional<SlurmSettings>();
    }
    if (arguments.has(kShard)) return usage_error("--slurm makes the shards itself; leave out --shard");
    if (arguments.has(kUpdate))
        return usage_error(
            "--update cannot go with --slurm, where a task may run twice; update on one machine");
    REDOUBT_TRY(slurm::check_extras(arguments.all(kSbatch)));
    REDOUBT_TRY_ASSIGN(const std::optional<std::int64_t> poll_ms,
                       arguments.parsed(kSlurmPoll, parse_wall_time));
    return std::optional(
        SlurmSettings{*shards, arguments.text(kSlurmDir).value_or("."), poll_ms.value_or(kDefaultPollMs)});
}

Result<report::Batch> run_on_slurm(const Arguments& arguments, const Corpus& corpus,
                                   const BatchSettings& settings, const SlurmSettings& slurm) {
    const std::int64_t start_ms = steady_ms();
    Interrupts interrupts;
    REDOUBT_TRY_ASSIGN(const std::string folder,
                       slurm::make_folder(slurm.parent_folder, arguments, corpus, settings, slurm.shards));
    const auto run = [&]() -> Result<report::Batch> {
        REDOUBT_TRY_ASSIGN(const auto results, ArrayRun(arguments, corpus, slurm, folder, interrupts).run());
        return interrupts.happened() ? merge_finished(arguments, corpus, results)
                                     : report::merge_shards(results);
    };
    Result<report::Batch> batch = run();
    if (batch) batch->seconds = static_cast<double>(steady_ms() - start_ms) / 1e3;
    std::error_code ignored;
    if (!batch && has_logs(folder))
        kCliLog(log::Level::warning, "the tasks' logs are kept in {}", folder);
    else
        fs::remove_all(folder, ignored);
    return batch;
}

}  // namespace redoubt::cli
