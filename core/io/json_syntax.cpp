#include "core/io/json_syntax.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/ascii.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::json {
namespace {

constexpr std::string_view kSpace = " \t\n\r";

/// The offset of the quote that closes the string at `start`, or of the end of the text.
std::size_t closing_quote(std::string_view text, std::size_t start) {
    std::size_t i = start + 1;
    while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
    return std::min(i, text.size());
}

/// The length of the comment that `text` starts with; 0 if there is none, or it never ends.
std::size_t comment_size(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
    const std::size_t end = text.starts_with("/*") ? text.find("*/", 2) : std::string_view::npos;
    return end == std::string_view::npos ? 0 : end + 2;
}

std::size_t skip_space(std::string_view text, std::size_t offset) {
    return std::min(text.find_first_not_of(kSpace, offset), text.size());
}

/// The word or the one character that `rest` starts with.
std::string_view first_token(std::string_view rest) {
    const std::size_t word = rest.find_first_of(" \t\n\r,:[]{}\"");
    const bool is_ascii = utf8::first_character(rest).size == 1;
    return rest.substr(0, word > 0 && is_ascii ? word : utf8::first_character(rest).size);
}

bool is_unusual_space(char32_t code) {
    return code == 0xa0 || (code >= 0x2000 && code <= 0x200f) || code == 0x202f || code == 0x3000 ||
           code == 0xfeff;
}

/// The end of a message that names the usual slip behind the token at `offset`, if there is one.
std::string likely_slip(std::string_view text, std::size_t offset) {
    const char32_t code = utf8::first_character(text.substr(offset)).code;
    if (text.substr(offset).starts_with("```")) return "; remove the Markdown fence around the JSON";
    if (code == '\'' || code == '`') return "; JSON takes only double quotes";
    if (code >= 0x2018 && code <= 0x201f) return "; JSON takes only straight double quotes";
    if (is_unusual_space(code))
        return fmt::format("; U+{:04X} is not a space that JSON takes", static_cast<std::uint32_t>(code));
    if (code >= 0xff10 && code <= 0xff19) return "; JSON takes only ASCII digits";
    if ((code >= 0xff01 && code <= 0xff5e) || (code >= 0x3001 && code <= 0x3011) || code == 0x2212)
        return "; JSON takes only ASCII punctuation";
    if (code == '#') return "; a comment starts with //";
    if (offset < 2 || !ascii::is_digit(text[offset])) return "";
    if (text[offset - 1] == ',' && ascii::is_digit(text[offset - 2]))
        return "; a number takes a decimal point, and no comma";
    return text[offset - 1] == '0' ? "; a number cannot start with 0" : "";
}

/// The error for a curly quote between the offsets, which was probably meant to close a string.
std::optional<SyntaxError> curly_closing_quote(std::string_view text, std::size_t start, std::size_t end) {
    const std::string_view part = text.substr(start, end - start);
    const std::size_t at = std::min(part.find("\u201c"), part.find("\u201d"));
    if (at == std::string_view::npos) return std::nullopt;
    return SyntaxError{start + at,
                       "a curly quote does not close a string; JSON takes only straight double quotes"};
}

SyntaxError expected(std::string_view what, std::string_view text, std::size_t offset) {
    const std::string_view rest = text.substr(offset);
    if (rest.empty()) return {offset, fmt::format("expected {}, but the text ends here", what)};
    if (rest.starts_with("/*") && comment_size(rest) == 0) return {offset, "this comment is never closed"};
    if (rest.starts_with('\0')) return {offset, fmt::format("expected {}, but found a NUL byte", what)};
    const std::string found = rest.starts_with('"') ? "a string" : quote(first_token(rest));
    return {offset, fmt::format("expected {}, but found {}{}", what, found, likely_slip(text, offset))};
}

/// The same, for what should follow the token that ends at `accepted`.
SyntaxError expected_after(std::string_view what, std::string_view text, std::size_t accepted) {
    const std::size_t at = skip_space(text, accepted);
    // A string that ends where a word begins has run on to the opening quote of the next one.
    const bool ran_on = at == accepted && accepted >= 2 && text[accepted - 1] == '"';
    const std::size_t start = ran_on ? std::min(text.rfind('"', accepted - 2), accepted) : accepted;
    return curly_closing_quote(text, start, accepted).value_or(expected(what, text, at));
}

SyntaxError bad_string(std::string_view text, std::size_t start, std::size_t stopped) {
    const std::size_t last = stopped - 1;
    if (text[last] == '\n' || closing_quote(text, start) == text.size())
        return curly_closing_quote(text, start, stopped)
            .value_or(SyntaxError{start, "this string has no closing quote"});
    if (static_cast<unsigned char>(text[last]) < ' ')
        return {last, "a control character in a string must be escaped, as in \\t"};
    return {std::max(start, std::min(text.rfind('\\', last), last)),
            R"(this escape is not valid; write a backslash as \\)"};
}

SyntaxError bad_value(std::string_view text, std::size_t start, std::size_t stopped) {
    const std::string_view rest = text.substr(start);
    if (rest.starts_with('"')) return bad_string(text, start, stopped);
    const char first = rest.empty() ? ' ' : rest.front();
    if (ascii::is_digit(first) || first == '-' || first == '+' || first == '.')
        return {start, quote(first_token(rest)) + " is not a valid number, or is too large"};
    SyntaxError error = expected("a value", text, start);
    if (ascii::is_letter(first))
        error.message += "; a word other than true, false or null needs double quotes";
    return error;
}

}  // namespace

std::optional<std::string> blank_extras(std::string_view text) {
    std::optional<std::string> blanked;
    const auto blank = [&](std::size_t offset, std::size_t size) {
        if (!blanked) blanked.emplace(text);
        blanked->replace(offset, size, size, ' ');
    };
    std::size_t comma = std::string_view::npos;  // The last token, if it is a comma that follows a value.
    bool after_value = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == ' ' || c == '\n' || c == '\t') continue;
        if (c == '/') {
            const std::size_t size = comment_size(text.substr(i));
            if (size == 0) break;  // The parser stops here too.
            blank(i, size);
            i += size - 1;
            continue;
        }
        if ((c == ']' || c == '}') && comma != std::string_view::npos) blank(comma, 1);
        comma = c == ',' && after_value ? i : std::string_view::npos;
        after_value = c != ',' && c != ':' && c != '[' && c != '{';
        if (c == '"') i = closing_quote(text, i);
    }
    return blanked;
}

SyntaxError explain_syntax_error(std::string_view text, Expecting expecting, std::size_t accepted,
                                 std::size_t stopped) {
    std::size_t at = skip_space(text, accepted);
    const auto take = [&](char separator) {
        if (!text.substr(at).starts_with(separator)) return false;
        at = skip_space(text, at + 1);
        return true;
    };
    if (expecting == Expecting::end) return expected("nothing more", text, at);
    if (expecting == Expecting::next_item && !take(',')) return expected_after("',' or ']'", text, accepted);
    if (expecting == Expecting::next_key && !take(',')) return expected_after("',' or '}'", text, accepted);
    if (expecting == Expecting::member_value && !take(':')) return expected_after("':'", text, accepted);
    const bool wants_key = expecting == Expecting::first_key || expecting == Expecting::next_key;
    if (wants_key && !text.substr(at).starts_with('"')) return expected("a key in double quotes", text, at);
    return bad_value(text, at, stopped);
}

}  // namespace redoubt::json
