#pragma once

#include <string>

#include "report/result.hpp"

namespace redoubt::report {

std::string describe_info(Node result);

}  // namespace redoubt::report
