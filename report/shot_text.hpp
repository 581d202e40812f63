#pragma once

#include "report/forms.hpp"
#include "sim/tools/shot/result.hpp"

namespace redoubt::report {

Forms forms_of(const ShotResult& result);

}  // namespace redoubt::report
