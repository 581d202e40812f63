#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <rapidjson/error/error.h>

namespace redoubt::json {

struct SyntaxError {
    std::size_t offset;
    std::string message;
};

/// Puts the parser's error into a user's words, with the slip that usually causes it.
SyntaxError explain_syntax_error(std::string_view text, rapidjson::ParseResult error);

}  // namespace redoubt::json
