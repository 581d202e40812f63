#pragma once

#include <optional>
#include <string>

namespace redoubt {

/// How many cores this process can keep busy: those of its affinity mask, but no more than its CPU quota.
int available_cores();

/// The CPU quota of this process's control groups, which is how a container limits it, rounded up to whole
/// cores. Nothing if there is none. `root` stands for the root of the file system.
std::optional<int> cpu_quota_cores(const std::string& root = "");

}  // namespace redoubt
