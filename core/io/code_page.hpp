#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/io/result.hpp"

namespace redoubt {

/// What Windows means by "ANSI" text, which depends on its language.
enum class CodePage : std::uint8_t {
    western,   ///< Windows-1252, for each byte that is not part of a UTF-8 character.
    chinese,   ///< GB18030, which includes GBK and GB2312.
    japanese,  ///< Shift-JIS.
};

/// The likeliest code page of bytes that are not valid UTF-8.
CodePage guess_code_page(std::string_view bytes);

/// `bytes` as UTF-8, with U+FFFD for what the code page lacks. An error if the system cannot convert it.
Result<std::string> from_code_page(std::string_view bytes, CodePage page);

}  // namespace redoubt
