#include "core/process/cores.hpp"

#include <map>

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.hpp"

namespace redoubt::test {
namespace {

/// The quota on a machine with these groups and these files in /sys/fs/cgroup.
std::optional<int> quota_with(std::string_view groups, const std::map<std::string, std::string>& files) {
    const ScratchFolder root;
    root.write("proc/self/cgroup", groups);
    for (const auto& [name, text] : files) root.write("sys/fs/cgroup/" + name, text + '\n');
    return cpu_quota_cores(root.path());
}

TEST(CpuQuota, IsRoundedUpToWholeCores) {
    EXPECT_EQ(quota_with("0::/\n", {{"cpu.max", "200000 100000"}}), 2);
    EXPECT_EQ(quota_with("0::/\n", {{"cpu.max", "250000 100000"}}), 3);
    EXPECT_EQ(quota_with("0::/\n", {{"cpu.max", "1000 100000"}}), 1);
}

TEST(CpuQuota, IsTheLeastOfAGroupAndThoseAboveIt) {
    EXPECT_EQ(quota_with("0::/pod/a:b/job\n", {{"pod/cpu.max", "800000 100000"},
                                               {"pod/a:b/cpu.max", "300000 100000"},
                                               {"pod/a:b/job/cpu.max", "max 100000"},
                                               {"other/cpu.max", "100000 100000"}}),
              3);
}

TEST(CpuQuota, IsReadFromVersionOneAlsoWhereOnlyTheContainersGroupIsMounted) {
    EXPECT_EQ(quota_with("3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n0::/\n",
                         {{"cpu/cpu.cfs_quota_us", "200000"}, {"cpu/cpu.cfs_period_us", "50000"}}),
              4);
}

TEST(CpuQuota, IsAbsentWithoutALimit) {
    EXPECT_EQ(quota_with("", {}), std::nullopt);
    EXPECT_EQ(quota_with("0::/\n", {{"cpu.max", "max 100000"}}), std::nullopt);
    EXPECT_EQ(quota_with("1:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}),
              std::nullopt);
}

}  // namespace
}  // namespace redoubt::test
