#pragma once

#include <string_view>
#include <vector>

#include "core/io/result.hpp"
#include "core/io/source.hpp"

namespace redoubt {

/// The cells of one row of a map, each a view into the source's text with no quotes or spaces around it.
using Row = std::vector<std::string_view>;

/// Cuts a map file into cells, leaving out blank lines, comments, a title and the empty columns around the
/// grid. There is at least one row and none is empty, but their lengths may differ.
Result<std::vector<Row>> split_grid(const Source& source);

/// The lines of nothing but separators between two rows: each is a blank line, or a row that was cleared.
std::vector<std::string_view> find_cleared_rows(const std::vector<Row>& rows);

}  // namespace redoubt
