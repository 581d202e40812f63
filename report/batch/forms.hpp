#pragma once

#include <string_view>

#include "report/forms.hpp"
#include "sim/tools/batch/result.hpp"

namespace redoubt::report {

/// The batch must have been summarized, as those that are run or merged are.
Forms forms_of(const BatchResult& batch);

/// Whether the JUnit form of a batch could have given a picture this name.
bool is_picture_name(std::string_view name);

}  // namespace redoubt::report
