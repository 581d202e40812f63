#pragma once

#include <cstddef>
#include <string>

#include "report/result.hpp"

namespace redoubt::report {

/// The steps of a result of `report --trend`, then its drifts, and then the changes from first to latest.
std::string describe_trend(Node result);

/// The same as Markdown, in the opposite order, within `most_bytes`.
std::string trend_markdown(Node result, std::size_t most_bytes);

}  // namespace redoubt::report
