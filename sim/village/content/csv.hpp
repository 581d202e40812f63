#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace redoubt::csv {

/// The cells of a line from the first that is filled to the last, as views without quotes or padding.
struct Cells {
    std::size_t indent = 0;  ///< The number of empty cells before them.
    std::vector<std::string_view> filled{};
};

/// The separator that a line such as "sep=;" declares.
std::optional<char> declared_separator(std::string_view line);

/// The comma, semicolon, tab or bar that the most lines of numbers have between their cells.
char guess_separator(std::span<const std::string_view> lines);

/// Whether a line has nothing but separators, quotes and white space.
bool is_blank(std::string_view line);

/// Cuts a line, and stops after `max_cells`. A full-width comma or semicolon counts as the plain one.
Cells split_line(std::string_view line, char separator, std::size_t max_cells);

}  // namespace redoubt::csv
