#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>

#include "core/process/clock.hpp"

namespace redoubt::bench {

inline std::int64_t wall_time_ns() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Times a piece of work, less the cost of reading the clock. By default that is the thread's CPU time.
class Stopwatch {
public:
    explicit Stopwatch(std::int64_t (*now_ns)() = thread_time_ns) : now_ns_(now_ns) {
        std::array<std::int64_t, 101> gaps{};
        for (std::int64_t& gap : gaps) gap = time_ns([] {});
        std::ranges::sort(gaps);
        own_ns_ = gaps[gaps.size() / 2];
    }

    /// It is at least 1.
    std::int64_t time_ns(const auto& work) const {
        const std::int64_t start_ns = now_ns_();
        work();
        return std::max<std::int64_t>(now_ns_() - start_ns - own_ns_, 1);
    }

private:
    std::int64_t (*now_ns_)();
    std::int64_t own_ns_ = 0;
};

}  // namespace redoubt::bench
