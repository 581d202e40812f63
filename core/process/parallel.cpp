#include "core/process/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <vector>

#include "core/debug/log.hpp"
#include "core/process/crash.hpp"

namespace redoubt {

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto serve = [&] {
        ensure_signal_stack();
        try {
            for (std::size_t job = next++; job < count; job = next++) work(job);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    try {
        while (others.size() + 1 < std::min<std::size_t>(threads, count))
            others.push_back(std::async(std::launch::async, serve));
    } catch (const std::system_error& error) {
        log::Module{"cli"}(log::Level::info, "using only {} threads: {}", others.size() + 1, error.what());
    }
    serve();
    for (std::future<void>& other : others) other.get();
}

}  // namespace redoubt
