#pragma once

#include <cstdint>
#include <ctime>

namespace redoubt {

/// The CPU time that this thread has used, which leaves out its waits for a core. It costs a system call.
inline std::int64_t thread_time_ns() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace redoubt
