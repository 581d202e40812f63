#pragma once

#include "report/forms.hpp"

namespace redoubt::report {

/// For `profile`, `memory` and `bench`.
Result<Forms> reopen_measurement(const StoredResult& stored);

}  // namespace redoubt::report
