#pragma once

#include "core/memory/tracker/findings.hpp"
#include "sim/tools/memory/result.hpp"

namespace redoubt::measure {

/// Fills in the parts of a play that have stacks: the flame graph, the largest blocks, the leaks and the bad
/// frees, with a problem for each of the last two. Stacks end where they reach `outer_file`.
void add_sites(TrackedPlay& play, const memory::Findings& found, std::string_view outer_file);

}  // namespace redoubt::measure
