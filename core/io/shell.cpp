#include "core/io/shell.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt {
namespace {

bool needs_no_quotes(char c) {
    return is_ascii_letter(c) || is_ascii_digit(c) ||
           std::string_view("_-+=.,:/@%").find(c) != std::string_view::npos;
}

/// Has printf make the bytes, since not every sh reads the form $'...'.
std::string through_printf(std::string_view word) {
    const std::size_t size = word.find_last_not_of('\n') + 1;
    std::string text = R"("$(printf ')";
    for (const char c : word.substr(0, size)) {
        const bool is_safe = c == ' ' || (needs_no_quotes(c) && c != '%' && c != '-');
        text += is_safe ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    text += "')";
    // A command's output loses its last line ends. IFS is a space, a tab and a line end.
    for (std::size_t at = size; at < word.size(); ++at) text += "${IFS#??}";
    return text + '"';
}

}  // namespace

std::string shell_word(std::string_view word) {
    if (!word.empty() && std::ranges::all_of(word, needs_no_quotes)) return std::string(word);
    if (printable(word) != word) return through_printf(word);
    std::string text = "'";
    for (const char c : word) {
        // CI services act on "##[" in a log and on "[[" in a JUnit file, so empty quotes break those up.
        if (c == '[' && (text.ends_with("##") || text.ends_with('['))) text += "''";
        text += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    }
    return text + '\'';
}

std::string as_operand(const std::string& path) {
    return path.starts_with('-') && path != "-" ? "./" + path : path;
}

std::string shell_line(std::span<const std::string> words) { return join(words, " ", shell_word); }

}  // namespace redoubt
