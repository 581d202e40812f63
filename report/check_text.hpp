#pragma once

#include <string>

#include "report/result.hpp"

namespace redoubt::report {

/// The problems as a compiler lists them, a line for each level, and one that sums up.
std::string describe_check(Node result);

}  // namespace redoubt::report
