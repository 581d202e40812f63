#pragma once

#include "report/forms.hpp"
#include "sim/tools/compare/result.hpp"

namespace redoubt::report {

Forms forms_of(const CompareResult& result);

}  // namespace redoubt::report
