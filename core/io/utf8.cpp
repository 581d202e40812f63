#include "core/io/utf8.hpp"

#include <algorithm>
#include <memory>

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

namespace redoubt::utf8 {
namespace {

/// A string as one of RapidJSON's output streams.
struct Appender {
    std::string& text;

    void Put(char byte) const { text += byte; }  // NOLINT(readability-identifier-naming)
};

}  // namespace

Character first_character(std::string_view text) {
    constexpr char32_t kInvalid = 0xfffd;
    if (is_continuation(text.front())) return {kInvalid, 1, false};
    rapidjson::MemoryStream in(std::to_address(text.begin()), text.size());
    if (unsigned code = 0; rapidjson::UTF8<>::Decode(in, &code)) return {code, in.Tell(), true};
    // What follows the broken sequence may be a good character, even if the decoder has read into it.
    const std::string_view rest = text.substr(1, 3);
    const auto continuations = std::ranges::find_if_not(rest, is_continuation) - rest.begin();
    return {kInvalid, 1 + static_cast<std::size_t>(continuations), false};
}

void append(std::string& text, char32_t code) {
    Appender out{text};
    rapidjson::UTF8<>::Encode(out, code);
}

std::size_t find_non_ascii(std::string_view text) {
    const auto is_other = [](char c) { return !is_ascii(c); };
    // NOLINTNEXTLINE(modernize-use-ranges): libstdc++ unrolls only this form, and it runs over whole files.
    const std::size_t offset = std::find_if(text.begin(), text.end(), is_other) - text.begin();
    return offset < text.size() ? offset : std::string_view::npos;
}

std::size_t find_invalid(std::string_view text) {
    for (std::string_view rest = text;;) {
        const std::size_t start = find_non_ascii(rest);
        if (start == std::string_view::npos) return start;
        const Character character = first_character(rest.substr(start));
        if (!character.valid) return text.size() - rest.size() + start;
        rest.remove_prefix(start + character.size);
    }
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
