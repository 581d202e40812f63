#pragma once

namespace redoubt {

/// Starts loading a cache line that will be needed soon. It has no other effect.
inline void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    // Otherwise g++ finds that a function which only prefetches has no effect, and drops the calls to it.
    asm volatile("");
#endif
}

}  // namespace redoubt
