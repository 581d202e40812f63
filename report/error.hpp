#pragma once

#include <string>

#include "report/junit.hpp"
#include "report/result.hpp"

// The reports of a command that could not run, whose result has `error` and `errors`.
namespace redoubt::report {

inline bool is_error(Node result) { return static_cast<bool>(result["error"]); }

/// "map.csv:3:7: the message", with the parts of the position that are known.
std::string describe_error(Node error);

/// One test, which has an error.
TestSuite error_tests(Node result);

std::string error_markdown(Node result);

}  // namespace redoubt::report
