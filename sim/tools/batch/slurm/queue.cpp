#include "sim/tools/batch/slurm/queue.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <vector>

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/process/process.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::slurm {
namespace {

/// sbatch itself goes on trying for two minutes when the queue is full.
constexpr std::int64_t kSubmitTimeoutMs = 300'000;
constexpr std::int64_t kTimeoutMs = 60'000;

/// The lines of a program's output as one.
std::string one_line(std::string_view text) {
    std::string joined;
    for (const std::string_view line : split(text, '\n')) {
        if (!trim(line).empty()) joined += (joined.empty() ? "" : "; ") + printable(trim(line));
    }
    return joined;
}

Diagnostic failure_of(std::string_view program, const ProcessEnd& end) {
    if (end.was_stopped) return {"slurm", fmt::format("{} did not answer", program)};
    const std::string words = one_line(end.err + '\n' + end.out);
    return {"slurm", fmt::format("{} failed with exit code {}{}{}", program, end.exit_code,
                                 words.empty() ? "" : ": ", words)};
}

/// Such as "1-3,7", which stays short for an array of any size.
std::string ranges_of(std::span<const int> tasks) {
    std::string text;
    for (std::size_t first = 0, last = 0; first < tasks.size(); first = ++last) {
        while (last + 1 < tasks.size() && tasks[last + 1] == tasks[last] + 1) ++last;
        text += fmt::format("{}{}", first > 0 ? "," : "", tasks[first]);
        if (last > first) text += fmt::format("-{}", tasks[last]);
    }
    return text;
}

/// Reads "ID" or "ID;CLUSTER". A site's wrapper may print other lines around it.
std::optional<Job> parse_job(std::string_view output) {
    for (const std::string_view line : split(output, '\n')) {
        const std::vector<std::string_view> parts = split(trim(line), ';');
        if (parts.empty() || parts.size() > 2 || !parse_unsigned(parts[0])) continue;
        return Job{std::string(parts[0]), std::string(parts.size() == 2 ? parts[1] : "")};
    }
    return std::nullopt;
}

std::vector<std::string> on_cluster_of(const Job& job, std::vector<std::string> words) {
    if (!job.cluster.empty()) words.insert(words.begin() + 1, "--clusters=" + job.cluster);
    return words;
}

/// A filter among the user's SQUEUE_ variables could hide a job, which would then seem lost.
Result<ProcessEnd> run_squeue(std::span<const std::string> words, Interrupts* interrupts) {
    return run_process(words,
                       {.timeout_ms = kTimeoutMs, .interrupts = interrupts, .hidden_variables = "SQUEUE_"});
}

/// Finds a job that sbatch has queued without telling us, as when the controller's answer came too late.
std::optional<Job> find_job(std::string_view script) {
    const std::vector<std::string> words{"squeue", "--noheader", "--me", "--format=%F %o"};
    const Result<ProcessEnd> end = run_squeue(words, nullptr);
    if (!end) return std::nullopt;
    for (const std::string_view line : split(end->out, '\n')) {
        const std::size_t space = line.find(' ');
        if (line.substr(space + 1) == script) return parse_job(line.substr(0, space));
    }
    return std::nullopt;
}

/// This option would hide the job's id. sbatch also takes the start of an option's name.
bool is_quiet_option(std::string_view option) {
    return option == "-Q" || (option.starts_with("--qu") && std::string_view("--quiet").starts_with(option));
}

QueueStatus status_of_pending(std::string_view reason, std::string_view partitions) {
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(
            words, [&](std::string_view word) { return reason.find(word) != std::string_view::npos; });
    };
    if (mentions({"DependencyNeverSatisfied", "InvalidAccount", "InvalidQOS", "ReservationDeleted"}))
        return QueueStatus::impossible;
    // With several partitions the reason is about only one of them, and another may yet take the job.
    if (mentions({"PartitionTimeLimit", "PartitionNodeLimit", "PartitionConfig", "BadConstraints",
                  "NotAllowed", "PerJob", "PerNode", "MaxMemPerLimit", "QOSMin"}))
        return partitions.find(',') == std::string_view::npos ? QueueStatus::impossible
                                                              : QueueStatus::blocked;
    if (mentions({"requeued held", "JobHoldMaxRequeue"})) return QueueStatus::failed;
    if (mentions({"JobHeld", "PartitionDown", "PartitionInactive", "ReqNodeNotAvail", "DOWN"}))
        return QueueStatus::blocked;
    return QueueStatus::active;
}

/// Reads squeue's lines of "ID|STATE|PARTITIONS|REASON".
JobState parse_state(std::string_view output, const Job& job) {
    JobState best;
    for (const std::string_view line : split(output, '\n')) {
        std::vector<std::string_view> fields = split(trim(line), '|');
        fields.resize(4);
        if (fields[0] != job.id) continue;
        const QueueStatus status =
            fields[1] == "PENDING" ? status_of_pending(fields[3], fields[2]) : QueueStatus::active;
        if (status < best.status) best = {status, printable(fields[3])};
    }
    return best;
}

}  // namespace

Result<> check_extras(std::span<const std::string> extras) {
    constexpr auto kTaken =
        std::to_array<std::string_view>({"-a", "--array", "-D", "--chdir", "-e", "--error", "-o", "--output",
                                         "-W", "--wait", "--wrap", "--test-only"});
    for (const std::string& extra : extras) {
        if (extra.size() < 2 || !extra.starts_with('-') || extra == "--")
            return usage_error(
                "--sbatch: expected one option with its value, as in --sbatch=--time=30, not {}",
                quote(extra));
        const std::string name = extra.substr(0, extra.starts_with("--") ? extra.find('=') : 2);
        if (std::ranges::count(kTaken, name) > 0)
            return usage_error(
                "--sbatch: {} cannot be passed on, since the batch sets up the job array and waits for it",
                name);
    }
    if (std::getenv("SBATCH_WAIT") != nullptr)
        return usage_error("unset SBATCH_WAIT, since the batch does its own waiting");
    return {};
}

Result<Job> submit(const std::string& script, const std::string& log_folder, std::span<const int> tasks,
                   std::span<const std::string> extras) {
    const std::string logs = replace_all(log_folder, "%", "%%") + "/shard-%a.log";
    std::vector<std::string> words{"sbatch"};
    std::ranges::remove_copy_if(extras, std::back_inserter(words), is_quiet_option);
    words.insert(words.end(), {"--parsable", "--array=" + ranges_of(tasks), "--output=" + logs,
                               "--error=" + logs, "--open-mode=append", script});
    kCliLog(log::Level::info, "running {}", shell_line(words));

    // An interrupt has to wait for the id, without which the job could not be cancelled.
    const Result<ProcessEnd> end = run_process(words, {.timeout_ms = kSubmitTimeoutMs});
    if (!end)
        return Diagnostic{"slurm",
                          end.error().message + "; --slurm needs a machine that can submit to Slurm"};
    if (end->exit_code != 0) {
        if (const std::optional<Job> job = find_job(script)) return *job;
        return Diagnostic{std::string(kSbatchFailed), failure_of("sbatch", *end).message};
    }
    if (!trim(end->err).empty()) kCliLog(log::Level::warning, "{}", one_line(end->err));
    if (const std::optional<Job> job = parse_job(end->out)) return *job;
    if (const std::optional<Job> job = find_job(script)) return *job;
    return Diagnostic{"slurm", fmt::format("sbatch printed no job id, but {}", quote(one_line(end->out)))};
}

Result<JobState> state_of(const Job& job, Interrupts& interrupts) {
    const std::vector<std::string> words =
        on_cluster_of(job, {"squeue", "--noheader", "--format=%F|%T|%P|%r", "--jobs=" + job.id});
    REDOUBT_TRY_ASSIGN(const ProcessEnd end, run_squeue(words, &interrupts));
    if (end.exit_code == 0) return parse_state(end.out, job);
    // Slurm forgets a job some minutes after its end.
    if (end.err.find("Invalid job id") != std::string::npos) return JobState{};
    return failure_of("squeue", end);
}

Result<> cancel(const Job& job) {
    const ProcessOptions options{.timeout_ms = kTimeoutMs, .hidden_variables = "SCANCEL_"};
    REDOUBT_TRY_ASSIGN(const ProcessEnd end, run_process(on_cluster_of(job, {"scancel", job.id}), options));
    if (end.exit_code != 0) return failure_of("scancel", end);
    return {};
}

std::string log_of(const std::string& log_folder, int task) {
    return fmt::format("{}/shard-{}.log", log_folder, task);
}

}  // namespace redoubt::slurm
