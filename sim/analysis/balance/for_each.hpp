#pragma once

#include <cstddef>
#include <functional>

namespace redoubt::balance {

/// Calls `work` once with each number below `count`, in any order and on any threads, and waits for all.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

}  // namespace redoubt::balance
