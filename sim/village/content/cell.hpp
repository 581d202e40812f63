#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/village/content/grid.hpp"

namespace redoubt {

/// Terrain, decoration, direction and flag, as written, with the defaults of those that are left off.
using CellFields = std::array<std::int32_t, 4>;

/// What a map puts between the fields of a cell. It settles the cells that could be read in two ways.
enum class FieldMark : std::uint8_t { backslash, doubled_backslash, slash };

/// The mark in the first cell that has all four fields, as home must.
FieldMark find_field_mark(const std::vector<Row>& rows);

/// Nothing unless `cell` is one to four whole numbers, and not what a spreadsheet made a date of.
std::optional<CellFields> parse_cell(std::string_view cell, FieldMark mark);

/// The message for a cell that `parse_cell` refused.
std::string explain_bad_cell(std::string_view cell, FieldMark mark);

}  // namespace redoubt
