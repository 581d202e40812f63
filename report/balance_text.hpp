#pragma once

#include <string>

#include "report/forms.hpp"
#include "report/junit.hpp"
#include "report/result.hpp"

namespace redoubt::report {

std::string describe_balance(Node result);

/// A test for each requirement and for the search, or else one that the level was played.
TestSuite balance_tests(Node result);

Result<Forms> reopen_balance(const StoredResult& stored);

}  // namespace redoubt::report
