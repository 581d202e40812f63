#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "benchmarks/alloc/schedule.hpp"
#include "benchmarks/harness/case.hpp"

namespace redoubt::bench {

/// glibc, mimalloc, jemalloc, tcmalloc and the two pools of `std::pmr`. It may start this program anew, with
/// the same arguments, so nothing must have been printed yet.
std::vector<Contender> general_peers(const std::shared_ptr<const Schedule>& schedule);

/// Those that free a round at once: `std::pmr`'s monotonic buffer, of so many bytes, and a heap of mimalloc.
std::vector<Contender> region_peers(const std::shared_ptr<const Schedule>& schedule, std::size_t bytes);

}  // namespace redoubt::bench
