#include "cli/balance/crew.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "sim/tools/logs.hpp"

namespace redoubt::cli {

balance::ForEach crew_of(int threads, Progress* progress) {
    return [threads, progress](std::size_t count, const std::function<void(std::size_t)>& work) {
        std::atomic<std::size_t> next = 0;
        std::mutex mutex;  // Guards the progress and the failure.
        std::exception_ptr failure;
        const auto serve = [&] {
            try {
                for (std::size_t job = next++; job < count; job = next++) {
                    work(job);
                    const std::scoped_lock lock(mutex);
                    if (progress) progress->advance();
                }
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                failure = std::current_exception();
            }
        };

        std::vector<std::jthread> others;
        try {
            while (others.size() + 1 < std::min<std::size_t>(threads, count)) others.emplace_back(serve);
        } catch (const std::system_error& error) {
            kCliLog(log::Level::info, "going on with {} threads: {}", others.size() + 1, error.what());
        }
        serve();
        others.clear();
        if (failure) std::rethrow_exception(failure);
    };
}

}  // namespace redoubt::cli
