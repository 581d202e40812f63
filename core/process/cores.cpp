#include "core/process/cores.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>

#include <sched.h>
#include <unistd.h>

namespace redoubt {
namespace {

constexpr int kUnlimited = std::numeric_limits<int>::max();

/// The quota that one group sets. Version 2 of cgroups writes "max" for none, and version 1 writes -1.
int quota_in(const std::string& folder) {
    std::int64_t quota_us = 0;
    std::int64_t period_us = 0;
    if (std::ifstream both(folder + "/cpu.max"); both) {
        both >> quota_us >> period_us;
    } else {
        std::ifstream(folder + "/cpu.cfs_quota_us") >> quota_us;
        std::ifstream(folder + "/cpu.cfs_period_us") >> period_us;
    }
    if (quota_us <= 0 || period_us <= 0) return kUnlimited;
    return static_cast<int>(std::min<std::int64_t>((quota_us - 1) / period_us + 1, kUnlimited));
}

/// The least quota of a group and those above it. A container may see only its own group, at the mount point.
int least_quota(const std::string& mount, std::string group) {
    int cores = quota_in(mount);
    for (; group.starts_with('/'); group.erase(group.rfind('/')))
        cores = std::min(cores, quota_in(mount + group));
    return cores;
}

int cores_in_affinity_mask() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
    return static_cast<int>(std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L));
}

}  // namespace

int available_cores() { return std::min(cores_in_affinity_mask(), cpu_quota_cores().value_or(kUnlimited)); }

std::optional<int> cpu_quota_cores(const std::string& root) {
    int cores = kUnlimited;
    std::ifstream groups(root + "/proc/self/cgroup");
    std::string id;
    std::string controllers;
    std::string group;
    while (std::getline(groups, id, ':') && std::getline(groups, controllers, ':') &&
           std::getline(groups, group)) {
        if (controllers.empty()) cores = std::min(cores, least_quota(root + "/sys/fs/cgroup", group));
        if ((',' + controllers + ',').find(",cpu,") != std::string::npos)
            cores = std::min(cores, least_quota(root + "/sys/fs/cgroup/cpu", group));
    }
    return cores == kUnlimited ? std::nullopt : std::optional(cores);
}

}  // namespace redoubt
