#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace redoubt::utf8 {

/// U+FFFD, which stands for what cannot be shown.
inline constexpr std::string_view kReplacement = "\xef\xbf\xbd";

struct Character {
    char32_t code;     ///< U+FFFD if it is not valid.
    std::size_t size;  ///< In bytes, and at least 1.
    bool valid;
};

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// Whether a byte is part of a character but not its first.
constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// Decodes the start of `text`, which is not empty. Overlong forms and surrogates are not valid.
Character first_character(std::string_view text);

/// Encodes a character, such as `first_character` gives.
void append(std::string& text, char32_t code);

/// The offset of the first byte outside ASCII, or npos.
std::size_t find_non_ascii(std::string_view text);

/// The offset of the first invalid sequence, or npos.
std::size_t find_invalid(std::string_view text);

/// The number of characters that start within `text`.
std::size_t count_characters(std::string_view text);

/// The start of the character that holds the byte at `offset`, or the size of `text` if that is less.
std::size_t character_start(std::string_view text, std::size_t offset);

/// Like `std::ranges::count_if`, in blocks of a fixed length, since g++ at -O2 vectorises no other loop.
std::size_t count_bytes(std::string_view text, auto is_counted) {
    constexpr std::size_t kBlock = 128;
    std::size_t count = 0;
    for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
        std::uint8_t in_block = 0;
        for (std::size_t i = 0; i < kBlock; ++i) in_block += static_cast<std::uint8_t>(is_counted(text[i]));
        count += in_block;
    }
    for (const char byte : text) count += static_cast<std::size_t>(is_counted(byte));
    return count;
}

}  // namespace redoubt::utf8
