#include "sim/tools/batch/path_text.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "core/io/encoding.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

constexpr std::string_view kEscapeLetters = "\"\\abfnrtv";
constexpr std::string_view kEscapedBytes = "\"\\\a\b\f\n\r\t\v";

/// Takes what follows a backslash off `text`.
std::optional<char> take_escape(std::string_view& text) {
    constexpr std::size_t kOctalDigits = 3;
    if (const std::size_t letter = text.empty() ? std::string_view::npos : kEscapeLetters.find(text.front());
        letter != std::string_view::npos) {
        text.remove_prefix(1);
        return kEscapedBytes[letter];
    }
    unsigned char byte = 0;
    const std::string_view digits = text.substr(0, kOctalDigits);
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8).ptr;
    if (byte == 0) return std::nullopt;
    text.remove_prefix(end - text.data());
    return static_cast<char>(byte);
}

/// Names are bytes, so a list is decoded only if it is plainly UTF-16 or UTF-32.
bool is_wide(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") || bytes.starts_with('\0') ||
           bytes.ends_with("\n\0"sv) || bytes.ends_with("\0\0\0"sv) ||
           bytes.find(".\0r\0e\0p\0"sv) != std::string_view::npos;
}

/// A file that has exactly the line as its name comes before any other reading of it.
std::string path_on(std::string_view line) {
    std::string_view bare = trim(line);
    std::error_code ignored;
    if (bare.size() == line.size() && !bare.starts_with('"')) return std::string(line);
    if (std::filesystem::exists(line, ignored)) return std::string(line);
    const std::optional<std::string> unquoted = take_quoted_path(bare);
    return unquoted && bare.empty() ? *unquoted : std::string(trim(line));
}

}  // namespace

std::string quoted_path(std::string_view path) {
    std::string text = "\"";
    while (!path.empty()) {
        const std::string_view character = path.substr(0, utf8::first_character(path).size);
        path.remove_prefix(character.size());
        if (const std::size_t letter = kEscapedBytes.find(character.front());
            letter != std::string_view::npos) {
            text += {'\\', kEscapeLetters[letter]};
        } else if (printable(character) == character) {
            text += character;
        } else {
            for (const char byte : character)
                text += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    return text + '"';
}

std::optional<std::string> take_quoted_path(std::string_view& text) {
    if (!text.starts_with('"')) return std::nullopt;
    std::string path;
    for (std::string_view rest = text.substr(1); !rest.empty();) {
        const char next = rest.front();
        rest.remove_prefix(1);
        if (next == '"') {
            text = rest;
            return path;
        }
        const std::optional<char> byte = next == '\\' ? take_escape(rest) : next;
        if (!byte) break;
        path += *byte;
    }
    return std::nullopt;
}

Result<std::vector<std::string>> parse_path_list(std::string bytes) {
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    if (is_wide(bytes)) {
        REDOUBT_TRY_ASSIGN(bytes, to_utf8(std::move(bytes)));
    }
    if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
    const bool has_lines = bytes.find('\0') == std::string::npos;
    if (has_lines) std::ranges::replace(bytes, '\r', '\n');
    std::vector<std::string> paths;
    for (const std::string_view item : split(bytes, has_lines ? '\n' : '\0')) {
        std::string path = has_lines ? path_on(item) : std::string(item);
        if (!path.empty()) paths.push_back(std::move(path));
    }
    return paths;
}

}  // namespace redoubt
