#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"

// Paths in lists. An awkward one stands in double quotes with C's escapes, as git prints it.
namespace redoubt {

/// The path in quotes, as printable text whatever bytes it has.
std::string quoted_path(std::string_view path);

/// Reads the quoted path that `text` starts with, and takes it off. If there is none, `text` stays as it is.
std::optional<std::string> take_quoted_path(std::string_view& text);

/// The paths in a list that has one on each line, or a NUL after each.
Result<std::vector<std::string>> parse_path_list(std::string bytes);

}  // namespace redoubt
