#pragma once

#include "report/junit.hpp"
#include "sim/tools/context.hpp"

namespace redoubt::cli {

/// Writes the pictures of the tests to a folder beside the JUnit file at `path`, and attaches them from
/// there.
void save_test_pictures(ToolContext& context, const std::string& path, report::TestSuite& suite);

}  // namespace redoubt::cli
