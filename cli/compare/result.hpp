#pragma once

#include "cli/compare/comparison.hpp"
#include "cli/invocation.hpp"

namespace redoubt::cli {

/// Draws both sides and their difference into each PNG that -o names.
Result<> write_sheets(Invocation& call, const Comparison& comparison, int tolerance);

/// Writes the members of a result, `pictures` apart.
void write_comparison(json::Writer& out, const Comparison& comparison, const Allowance& allowance);

}  // namespace redoubt::cli
