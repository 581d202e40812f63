#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The parts of reading JSON that work on its text alone.
namespace redoubt::json {

/// `text` with spaces in place of its comments and trailing commas, so that every offset stays the same.
/// Nothing if it has none.
std::optional<std::string> blank_extras(std::string_view text);

/// What may follow the last token that the parser accepted.
enum class Expecting : std::uint8_t { root, first_item, next_item, first_key, next_key, member_value, end };

struct SyntaxError {
    std::size_t offset;
    std::string message;
};

/// Says why a parser could not go on, given where its last good token ended and where it stopped reading.
SyntaxError explain_syntax_error(std::string_view text, Expecting expecting, std::size_t accepted,
                                 std::size_t stopped);

}  // namespace redoubt::json
