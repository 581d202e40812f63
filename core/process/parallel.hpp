#pragma once

#include <cstddef>
#include <functional>

namespace redoubt {

/// Calls `work` once with each number below `count`, in any order and on up to `threads` threads, the
/// caller's among them. What a call throws is thrown again to the caller.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace redoubt
