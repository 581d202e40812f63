#pragma once

#include "report/forms.hpp"
#include "sim/tools/fuzz/result.hpp"

namespace redoubt::report {

/// The results of `shrink` and of `fuzz`, which both end in small failing plays.
Forms forms_of(const ShrinkResult& result);
Forms forms_of(const FuzzResult& result);

}  // namespace redoubt::report
