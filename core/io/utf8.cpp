#include "core/io/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/io/count_bytes.hpp"

namespace redoubt::utf8 {
namespace {

bool starts_with_eight_ascii(std::string_view text) {
    std::uint64_t word = 0;
    if (text.size() < sizeof word) return false;
    std::memcpy(&word, text.data(), sizeof word);
    return (word & 0x8080'8080'8080'8080) == 0;
}

bool is_character(char32_t code) { return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff); }

}  // namespace

Character first_character(std::string_view text) {
    constexpr char32_t kInvalid = 0xfffd;
    constexpr std::array<char32_t, 5> kLeastOfSize{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) return {lead, 1, true};
    if (size == 1 || size > 4) return {kInvalid, 1, false};

    char32_t code = lead & (0x7fU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        if (i == text.size() || !is_continuation(text[i])) return {kInvalid, i, false};
        code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3fU);
    }
    const bool valid = code >= kLeastOfSize[size] && is_character(code);
    return {valid ? code : kInvalid, size, valid};
}

void append(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
    } else if (!is_character(code)) {
        text += kReplacement;
    } else {
        const int continuations = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
        text += static_cast<char>(0xff80U >> continuations | code >> 6 * continuations);
        for (int i = continuations - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
    }
}

std::size_t find_non_ascii(std::string_view text) {
    std::string_view rest = text;
    while (starts_with_eight_ascii(rest)) rest.remove_prefix(8);
    while (!rest.empty() && is_ascii(rest.front())) rest.remove_prefix(1);
    return rest.empty() ? std::string_view::npos : text.size() - rest.size();
}

std::size_t find_invalid(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        if (starts_with_eight_ascii(rest)) {
            rest.remove_prefix(8);
            continue;
        }
        const Character character = first_character(rest);
        if (!character.valid) return text.size() - rest.size();
        rest.remove_prefix(character.size);
    }
    return std::string_view::npos;
}

std::size_t count_characters(std::string_view text) {
    return count_bytes(text, [](char byte) { return !is_continuation(byte); });
}

std::size_t character_start(std::string_view text, std::size_t offset) {
    if (offset >= text.size()) return text.size();
    while (offset > 0 && is_continuation(text[offset])) --offset;
    return offset;
}

}  // namespace redoubt::utf8
