#pragma once

#include "report/forms.hpp"
#include "sim/tools/balance/result.hpp"

namespace redoubt::report {

/// Its JUnit has a test for each requirement and for the search, or else one that the level was played.
Forms forms_of(const BalanceResult& result);

}  // namespace redoubt::report
