#pragma once

#include <cstddef>
#include <string>

#include "report/result.hpp"

namespace redoubt::report {

/// A result of `profile` or `memory` for its page, in about `most_bytes` if that can be done. Every play
/// keeps its figures. Charts, timelines and pictures stay for as many as fit, and for at least one: first
/// those that failed or got worse, and then the slowest or largest. The others are marked `abridged`.
std::string abridge_plays(Node result, std::size_t most_bytes);

}  // namespace redoubt::report
