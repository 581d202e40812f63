#include "core/process/crash_text.hpp"

#include <cerrno>
#include <charconv>

#include <unistd.h>

#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

template <class Integer>
CrashText& append_number(CrashText& text, Integer number, int base) {
    std::array<char, 24> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
    return text << std::string_view(digits.data(), end);
}

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

/// Takes the first character off `text`. `bytes` gets its encoding.
utf8::Character take_character(std::string_view& text, std::string_view& bytes) {
    const utf8::Character character = utf8::first_character(text);
    bytes = character.valid ? text.substr(0, character.size) : utf8::kReplacement;
    text.remove_prefix(character.size);
    return character;
}

}  // namespace

CrashText& CrashText::operator<<(std::string_view text) {
    size_ += text.copy(bytes_.data() + size_, kCapacity - size_);
    return *this;
}

CrashText& CrashText::operator<<(std::int64_t number) { return append_number(*this, number, 10); }

CrashText& CrashText::hex(std::uintptr_t number) { return append_number(*this << "0x", number, 16); }

CrashText& CrashText::printable(std::string_view text) {
    for (std::string_view bytes; !text.empty();) {
        const utf8::Character character = take_character(text, bytes);
        *this << (character.valid && !is_control(character.code) ? bytes : "?");
    }
    return *this;
}

CrashText& CrashText::shell_word(std::string_view text) {
    constexpr std::string_view kPlain =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-./:@_";
    const std::string_view folder = text.starts_with('-') ? "./" : "";
    if (text.find_first_not_of(kPlain) == std::string_view::npos) return *this << folder << text;
    *this << R"("$(printf ')" << folder;
    for (const char c : text) {
        const unsigned byte = static_cast<unsigned char>(c);
        if (c == ' ' || kPlain.find(c) != std::string_view::npos)
            *this << std::string_view(&c, 1);
        else
            *this << "\\" << byte / 64 << byte / 8 % 8 << byte % 8;
    }
    return *this << R"sh(')")sh";
}

CrashText& CrashText::json_string(std::string_view text) {
    constexpr std::size_t kRoomToClose = 16;
    *this << "\"";
    for (std::string_view bytes; !text.empty() && size_ + kRoomToClose < kCapacity;) {
        const char32_t code = take_character(text, bytes).code;
        if (is_control(code))
            append_number(*this << (code < 0x10 ? "\\u000" : "\\u00"), std::uint32_t{code}, 16);
        else
            *this << (code == '"' || code == '\\' ? "\\" : "") << bytes;
    }
    return *this << "\"";
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
        if (written <= 0) return false;
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

}  // namespace redoubt
