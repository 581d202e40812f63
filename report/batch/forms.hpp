#pragma once

#include "report/forms.hpp"

namespace redoubt::report {

Result<Forms> reopen_batch(const StoredResult& stored);

}  // namespace redoubt::report
