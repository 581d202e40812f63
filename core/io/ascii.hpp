#pragma once

// Classes of characters that, unlike those of <cctype>, take any char and ignore the locale.
namespace redoubt::ascii {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace redoubt::ascii
