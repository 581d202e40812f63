#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace redoubt {

/// Like `std::ranges::count_if`, in blocks of a fixed length, since g++ at -O2 vectorises no other loop.
inline std::size_t count_bytes(std::string_view text, auto is_counted) {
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

}  // namespace redoubt
