#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "report/forms.hpp"
#include "report/junit.hpp"
#include "report/result.hpp"

namespace redoubt::report {

/// A batch with a test for each replay.
TestSuite batch_tests(Node batch, const SavePicture& save);

/// Whether `batch_tests` could have given a picture this name.
bool is_picture_name(std::string_view name);

}  // namespace redoubt::report
