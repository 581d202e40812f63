#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/io/result.hpp"
#include "core/process/interrupts.hpp"

// What we ask of Slurm, through sbatch, squeue and scancel. None of it needs accounting.
namespace redoubt::slurm {

struct Job {
    std::string id;
    std::string cluster;  ///< Empty for the default one.
};

/// An error if the user's options or environment would make sbatch do something other than queue our array.
Result<> check_extras(std::span<const std::string> extras);

/// The code of an error after which sbatch may succeed if it is run again.
inline constexpr std::string_view kSbatchFailed = "sbatch-failed";

/// Submits `tasks`, in rising order, as a job array. `log_folder` is absolute, and `extras` are the user's
/// own options for sbatch.
Result<Job> submit(const std::string& script, const std::string& log_folder, std::span<const int> tasks,
                   std::span<const std::string> extras);

/// What can still be expected of a job, from the best to the worst.
enum class QueueStatus : std::uint8_t {
    active,      ///< A task is running, or is waiting for its turn.
    blocked,     ///< Its tasks wait until somebody releases them or repairs the cluster.
    failed,      ///< Slurm has held its tasks because it could not launch them.
    impossible,  ///< Its tasks ask for something that the cluster will never give them.
    ended,       ///< It has left the queue.
};

struct JobState {
    QueueStatus status = QueueStatus::ended;
    std::string reason{};  ///< Slurm's own, such as "PartitionTimeLimit".

    bool operator==(const JobState&) const = default;
};

/// The state of the job's task that has the best status.
Result<JobState> state_of(const Job& job, Interrupts& interrupts);

Result<> cancel(const Job& job);

/// Where a task's output goes, for all the times that it runs.
std::string log_of(const std::string& log_folder, int task);

}  // namespace redoubt::slurm
