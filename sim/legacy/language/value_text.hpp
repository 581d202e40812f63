#pragma once

#include <cstdint>
#include <string_view>

#include "core/io/result.hpp"
#include "sim/legacy/field.hpp"

namespace redoubt::inline legacy {

/// Reads a word as the integer of a field in that notation. A number is rounded to the field's unit.
Result<std::int64_t> parse_value(const Game& game, Notation notation, std::string_view word);

}  // namespace redoubt::inline legacy
