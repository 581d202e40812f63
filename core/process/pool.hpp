#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/debug/stack.hpp"
#include "core/io/result.hpp"
#include "core/math/tick.hpp"
#include "core/process/interrupts.hpp"

namespace redoubt {

struct PoolLimits {
    static constexpr std::int64_t kAnyMemory = std::int64_t{1} << 60;

    int workers = 1;
    std::int64_t timeout_ms = 60'000;                   ///< For each job.
    std::int64_t memory_bytes = std::int64_t{4} << 30;  ///< For each job, on top of what this process holds.
    bool hides_logs = false;                            ///< Whether a worker's standard error goes nowhere.

    /// Whether the other jobs go on after one in which a game could not start, or broke its protocol.
    bool outlasts_errors = false;
};

/// A job is skipped only after an interrupt.
enum class JobStatus : std::uint8_t { returned, crash, timeout, out_of_memory, skipped };

/// How a job ended.
struct JobEnd {
    JobStatus status = JobStatus::returned;
    std::string text{};          ///< What it returned, or else the cause.
    std::optional<Tick> tick{};  ///< Of the play that it was stopped in.
    std::vector<StackFrame> stack{};
    double seconds = 0;
    std::string output{};               ///< The last lines of an attached game that ended it.
    std::optional<Diagnostic> error{};  ///< If that game could not start, or broke its protocol.
};

using Work = std::function<std::string(std::size_t job)>;

/// Returns whether the other jobs are still wanted.
using OnJobEnd = std::function<bool(std::size_t job, JobEnd end)>;

/// Runs jobs in forked copies of this process, which must have one thread. While it lives, an interrupt stops
/// the jobs rather than the process.
class Pool {
public:
    explicit Pool(const PoolLimits& pool_limits) : limits(pool_limits) {}

    /// Runs jobs 0 to `count` - 1. Each worker takes job after job, and one that dies is replaced. `on_end`
    /// is called here, once for each job and in any order. No worker outlives the call, or this process, and
    /// a program in its process group ends with it.
    Result<> run(std::size_t count, const Work& work, const OnJobEnd& on_end);

    /// One job, which is `skipped` after an interrupt unless it is needed to wind up.
    enum class Urgency : bool { usual, even_if_interrupted };
    Result<JobEnd> run_one(const std::function<std::string()>& work, Urgency urgency = Urgency::usual);

    bool is_interrupted() { return interrupts_.happened(); }

    PoolLimits limits;

private:
    class Supervisor;

    Interrupts interrupts_;

    /// Naming a stack is slow, and one bug gives the same stack many times.
    std::map<std::vector<std::uintptr_t>, std::vector<StackFrame>> named_stacks_;
};

/// Called in a job, gives it the whole timeout again, so that only a lack of progress counts.
void restart_timeout();

/// The timeout of the job that this process is doing, if it is a worker.
std::optional<std::int64_t> job_timeout_ms();

}  // namespace redoubt
