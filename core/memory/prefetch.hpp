#pragma once

namespace redoubt {

/// Starts loading a cache line that will be needed soon. It has no other effect.
inline void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

}  // namespace redoubt
