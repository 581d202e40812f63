#pragma once

#include "report/forms.hpp"
#include "sim/tools/check/result.hpp"

namespace redoubt::report {

/// Its text has the problems as a compiler lists them, a line for each level, and one that sums up.
Forms forms_of(const CheckResult& result);

}  // namespace redoubt::report
