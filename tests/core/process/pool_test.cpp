#include "core/process/pool.hpp"

#include <chrono>
#include <csignal>
#include <fstream>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <pthread.h>
#include <unistd.h>

namespace redoubt::test {
namespace {

using namespace std::chrono_literals;

constexpr PoolLimits kOneWorker{.workers = 1, .timeout_ms = 1000};

/// Each reply is the worker's process id. That of job 1 is padded to more than a pipe holds, so its worker
/// has to wait between two jobs until the parent reads.
std::string reply_with_process_id(std::size_t job) {
    return std::to_string(getpid()) + std::string(job == 1 ? std::size_t{4} << 20 : 0, ' ');
}

void wait_until_asleep(pid_t process) {
    for (std::string word; word != "S"; std::this_thread::sleep_for(1ms)) {
        std::ifstream stat("/proc/" + std::to_string(process) + "/stat");
        ASSERT_TRUE(stat >> word >> word >> word);
    }
}

/// Runs three jobs, which must all pass, and calls `between_jobs` while the worker is sending the second
/// reply. Returns how many workers answered.
std::size_t workers_needed(const std::function<void(pid_t)>& between_jobs) {
    std::set<pid_t> workers;
    std::vector<std::size_t> passed;
    const auto on_end = [&](std::size_t job, const JobEnd& end) {
        if (end.status != JobStatus::returned) return true;
        passed.push_back(job);
        const pid_t worker = std::stoi(end.text);
        workers.insert(worker);
        if (job == 0) {
            wait_until_asleep(worker);
            between_jobs(worker);
        }
        return true;
    };
    EXPECT_TRUE(Pool(kOneWorker).run(3, reply_with_process_id, on_end));
    EXPECT_THAT(passed, testing::UnorderedElementsAre(0, 1, 2));
    return workers.size();
}

TEST(WorkerPool, ReplacesAWorkerThatStopsBetweenJobs) {
    EXPECT_EQ(workers_needed([](pid_t worker) { kill(worker, SIGSTOP); }), 2);
}

TEST(WorkerPool, ReplacesAWorkerThatIsKilledBetweenJobs) {
    EXPECT_EQ(workers_needed([](pid_t worker) { kill(worker, SIGKILL); }), 2);
}

TEST(WorkerPool, KeepsAWorkerThatWaitsForASlowParent) {
    EXPECT_EQ(workers_needed([](pid_t /*worker*/) { std::this_thread::sleep_for(3200ms); }), 1);
}

TEST(WorkerPool, RetriesAJobWhoseNewWorkerStopsBeforeItBegins) {
    // The first worker is killed between jobs, and the second is forked to do its job again.
    static int forks = 0;
    pthread_atfork([] { ++forks; }, nullptr,
                   [] {
                       if (forks == 2) std::raise(SIGSTOP);
                   });
    workers_needed([](pid_t worker) { kill(worker, SIGKILL); });
    EXPECT_EQ(forks, 4);
}

}  // namespace
}  // namespace redoubt::test
