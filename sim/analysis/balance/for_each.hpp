#pragma once

#include <cstddef>
#include <functional>

namespace redoubt::balance {

/// Calls `work` once with each number below `count`, in any order and on any threads, and returns when all
/// are done.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

}  // namespace redoubt::balance
