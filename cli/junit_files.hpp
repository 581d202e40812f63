#pragma once

#include <string>
#include <string_view>

#include "cli/invocation.hpp"
#include "report/junit.hpp"
#include "sim/tools/stored_result.hpp"

namespace redoubt::cli {

using MakeTests = std::function<report::TestSuite(const report::SavePicture& save)>;

/// The tests of a batch. The pictures of its failures are written to a folder beside the JUnit file at
/// `path`.
report::TestSuite save_test_pictures(ToolContext& context, const std::string& path,
                                     const MakeTests& make_tests);

}  // namespace redoubt::cli
