#pragma once

#include <string>
#include <string_view>

#include "cli/invocation.hpp"
#include "report/result.hpp"

namespace redoubt::cli {

/// Marks the picture of a failure as a batch's own, which a later batch may replace or remove.
inline constexpr std::string_view kBatchSignature = "redoubt batch";

/// Writes a batch's JUnit file, and the pictures of its failures in a folder beside it.
Result<> write_batch_junit(Invocation& call, const std::string& path, report::Node batch);

}  // namespace redoubt::cli
