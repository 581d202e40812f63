#pragma once

#include <array>
#include <optional>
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

/// Terrain, decoration, direction and flag, as written, with the defaults of those that are left off.
using CellFields = std::array<std::int32_t, 4>;

/// What a map puts between the fields of a cell. It settles the cells that could be read in two ways.
enum class FieldSeparator : std::uint8_t { backslash, doubled_backslash, slash };

/// The separator in the first cell that has all four fields, as home must.
FieldSeparator find_field_separator(const std::vector<Row>& rows);

/// Nothing unless `cell` is one to four whole numbers, and not what a spreadsheet made a date of.
std::optional<CellFields> parse_cell(std::string_view cell, FieldSeparator separator);

/// The message for a cell that `parse_cell` refused.
std::string explain_bad_cell(std::string_view cell, FieldSeparator separator);

}  // namespace redoubt
