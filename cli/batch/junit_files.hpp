#pragma once

#include <string>
#include <string_view>

#include "cli/invocation.hpp"
#include "report/junit.hpp"
#include "report/result.hpp"

namespace redoubt::cli {

/// Marks the picture of a failure as a batch's own, which a later batch may replace or remove.
inline constexpr std::string_view kBatchSignature = "redoubt batch";

/// The tests of a batch. The pictures of its failures are written to a folder beside the JUnit file at
/// `path`.
report::TestSuite batch_tests_with_pictures(Invocation& call, const std::string& path, report::Node batch);

}  // namespace redoubt::cli
