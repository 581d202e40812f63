#pragma once

#include "report/forms.hpp"
#include "sim/tools/audit/result.hpp"
#include "sim/tools/diff/result.hpp"

// The results of the commands that look for a difference between plays.

namespace redoubt::report {

Forms forms_of(const DiffResult& result);
Forms forms_of(const AuditResult& result);

}  // namespace redoubt::report
