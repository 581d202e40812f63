#pragma once

#include "report/forms.hpp"
#include "sim/tools/info/result.hpp"

namespace redoubt::report {

Forms forms_of(const InfoResult& result);

}  // namespace redoubt::report
