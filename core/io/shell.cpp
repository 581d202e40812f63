#include "core/io/shell.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/ascii.hpp"
#include "core/io/text.hpp"

namespace redoubt {
namespace {

bool needs_no_quotes(char c) {
    return ascii::is_letter(c) || ascii::is_digit(c) ||
           std::string_view("_-+=.,:/@%").find(c) != std::string_view::npos;
}

/// The form $'...', which bash, zsh and POSIX.1-2024 shells read.
std::string with_escapes(std::string_view word) {
    std::string text = "$'";
    for (const char c : word) {
        const auto byte = static_cast<unsigned char>(c);
        const bool is_safe = byte >= ' ' && byte <= '~' && c != '\'' && c != '\\';
        text += is_safe ? std::string(1, c) : fmt::format("\\{:03o}", byte);
    }
    return text + '\'';
}

}  // namespace

std::string shell_word(std::string_view word) {
    if (!word.empty() && std::ranges::all_of(word, needs_no_quotes)) return std::string(word);
    if (printable(word) != word) return with_escapes(word);
    std::string text = "'";
    for (const char c : word) text += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return text + '\'';
}

std::string shell_line(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(shell_word(word));
    return line;
}

}  // namespace redoubt
