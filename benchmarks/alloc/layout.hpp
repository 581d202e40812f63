#pragma once

#include <cstddef>
#include <vector>

#include "benchmarks/harness/case.hpp"

namespace redoubt::bench {

/// So many entities of 64 bytes, as an array of structs and as a struct of arrays. A move uses 16 bytes.
std::vector<Contender> layouts(std::size_t count);

}  // namespace redoubt::bench
