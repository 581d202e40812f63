#pragma once

#include <string>

#include "report/result.hpp"

namespace redoubt::report {

std::string describe_shots(Node result);

}  // namespace redoubt::report
