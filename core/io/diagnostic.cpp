#include "core/io/diagnostic.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

/// "map.csv:3:7: ", or as much of it as is known.
std::string prefix(const Position& where) {
    std::string text = where.file;
    if (where.line > 0) {
        text += fmt::format("{}{}", text.empty() ? "line " : ":", where.line);
        if (where.column > 0) text += fmt::format(":{}", where.column);
    }
    return text.empty() ? text : text + ": ";
}

/// Whether a terminal gives the character two cells, as it does for Chinese, Japanese and Korean.
bool is_wide(char32_t c) {
    return (c >= 0x2e80 && c <= 0xa4cf) || (c >= 0xac00 && c <= 0xd7a3) || (c >= 0xf900 && c <= 0xfaff) ||
           (c >= 0xff01 && c <= 0xff60) || (c >= 0x1f300 && c <= 0x3fffd);
}

/// The terminal cells that lie before character `column` of `text`.
std::size_t cells_before(std::string_view text, int column) {
    std::size_t cells = 0;
    for (int i = 1; i < column && !text.empty(); ++i) {
        const utf8::Character character = utf8::first_character(text);
        cells += is_wide(character.code) ? 2 : 1;
        text.remove_prefix(character.size);
    }
    return cells;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) { return prefix(diagnostic.where) + diagnostic.message; }

std::string describe_output(std::string_view output, std::string_view indent) {
    if (trim(output).empty()) return {};
    std::string text = fmt::format("{}its last output:\n", indent);
    for (const std::string_view line : split(output, '\n')) {
        if (!line.empty()) text += fmt::format("{}  | {}\n", indent, printable(line));
    }
    return text;
}

std::string to_compiler_style(const Diagnostic& diagnostic) {
    const Position& where = diagnostic.where;
    const char* severity = diagnostic.severity == Severity::error ? "error" : "warning";
    std::string text = printable(fmt::format("{}{}: {}", prefix(where), severity, diagnostic.message));
    if (!diagnostic.code.empty()) text += fmt::format(" [{}]", diagnostic.code);
    if (const std::string output = describe_output(diagnostic.output, "  "); !output.empty())
        text += '\n' + output.substr(0, output.size() - 1);
    if (where.excerpt.empty()) return text;

    const std::string excerpt = printable(where.excerpt);
    text += "\n    " + excerpt;
    if (where.excerpt_column > 0)
        text += "\n    " + std::string(cells_before(excerpt, where.excerpt_column), ' ') + '^';
    return text;
}

}  // namespace redoubt
