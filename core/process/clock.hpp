#pragma once

#include <chrono>
#include <cstdint>

namespace redoubt {

/// A steady clock, which forked processes share. Only differences mean anything.
inline std::int64_t steady_us() {
    using namespace std::chrono;
    return duration_cast<microseconds>(steady_clock::now().time_since_epoch()).count();
}

inline std::int64_t steady_ms() { return steady_us() / 1000; }

}  // namespace redoubt
