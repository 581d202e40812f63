#pragma once

#include "report/forms.hpp"
#include "sim/tools/bench/result.hpp"
#include "sim/tools/memory/result.hpp"
#include "sim/tools/profile/result.hpp"
#include "sim/tools/trend/result.hpp"

namespace redoubt::report {

Forms forms_of(const measure::ProfileResult& result);
Forms forms_of(const measure::MemoryResult& result);
Forms forms_of(const measure::BenchResult& result);
Forms forms_of(const measure::TrendResult& result);

}  // namespace redoubt::report
