#pragma once

#include "report/forms.hpp"

namespace redoubt::report {

Result<Forms> reopen_trend(const StoredResult& stored);

}  // namespace redoubt::report
