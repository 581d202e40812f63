#pragma once

#include <string_view>
#include <vector>

#include "core/io/result.hpp"
#include "core/io/source.hpp"

namespace redoubt {

/// The cells of one row of a map, each a view into the source's text with no white space around it.
using Row = std::vector<std::string_view>;

/// Cuts a map file into cells, leaving out blank lines and the empty cells that end a line. There is at least
/// one row and none is empty, but their lengths may differ. All that depends on how a grid is saved is here.
Result<std::vector<Row>> split_grid(const Source& source);

}  // namespace redoubt
