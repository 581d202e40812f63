#pragma once

#include <string>
#include <string_view>

#include "cli/invocation.hpp"
#include "report/junit.hpp"
#include "report/result.hpp"

namespace redoubt::cli {

using MakeTests = std::function<report::TestSuite(const report::SavePicture& save)>;

/// Marks the picture of a failure as a batch's own, which a later batch may replace or remove.
inline constexpr std::string_view kBatchSignature = "redoubt batch";

/// The tests of a batch. The pictures of its failures are written to a folder beside the JUnit file at
/// `path`.
report::TestSuite save_test_pictures(ToolContext& context, const std::string& path,
                                     const MakeTests& make_tests);

}  // namespace redoubt::cli
