#include "core/io/json_syntax.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::json {
namespace {

/// The characters at which a word or a number ends.
constexpr std::string_view kDelimiters = " \t\n,:[]{}\"";

/// The offset of the last quote before `offset` that is not escaped, or 0 if there is none.
std::size_t opening_quote(std::string_view text, std::size_t offset) {
    for (std::size_t at = offset; at-- > 1;) {
        if (text[at] == '"' && text[at - 1] != '\\') return at;
    }
    return 0;
}

/// The word or the one character that `rest` starts with.
std::string_view first_token(std::string_view rest) {
    const std::size_t word = rest.find_first_of(kDelimiters);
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
    if (offset < 2 || !is_ascii_digit(text[offset])) return "";
    if (text[offset - 1] == ',' && is_ascii_digit(text[offset - 2]))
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
    const std::string found = rest.starts_with('"') ? "a string" : quote(first_token(rest));
    return {offset, fmt::format("expected {}, but found {}{}", what, found, likely_slip(text, offset))};
}

/// The same, for what should follow a key or a value.
SyntaxError expected_after(std::string_view what, std::string_view text, std::size_t offset) {
    // A string that ends where a word begins has run on to the opening quote of the next one.
    const std::size_t start = text[offset - 1] == '"' ? opening_quote(text, offset - 1) : offset;
    return curly_closing_quote(text, start, offset).value_or(expected(what, text, offset));
}

SyntaxError bad_string(std::string_view text, std::size_t offset) {
    if (offset == text.size() || text[offset] == '\n' || text.substr(offset) == "\\") {
        const std::size_t start = opening_quote(text, offset);
        return curly_closing_quote(text, start, offset)
            .value_or(SyntaxError{start, "this string has no closing quote"});
    }
    return {offset, text[offset] == '\\' ? R"(this escape is not valid; write a backslash as \\)"
                                         : R"(a control character in a string must be escaped, as in \t)"};
}

/// The parser may have stopped in the middle of the value.
SyntaxError bad_value(std::string_view text, std::size_t offset) {
    const std::size_t start = text.substr(0, offset).find_last_not_of("+-.0123456789Eaeflnrstu") + 1;
    const char first = start < text.size() ? text[start] : ' ';
    if (is_ascii_digit(first) || first == '-' || first == '+' || first == '.')
        return {start, quote(first_token(text.substr(start))) + " is not a valid number, or is too large"};
    SyntaxError error = expected("a value", text, start);
    if (is_ascii_letter(first))
        error.message += "; a word other than true, false or null needs double quotes";
    return error;
}

SyntaxError bad_comment(std::string_view text, std::size_t offset) {
    if (text[offset - 1] == '/') return {offset - 1, "a comment starts with //"};
    return {text.rfind("/*"), "this comment is never closed"};
}

}  // namespace

SyntaxError explain_syntax_error(std::string_view text, rapidjson::ParseResult error) {
    using enum rapidjson::ParseErrorCode;
    const std::size_t offset = error.Offset();
    switch (error.Code()) {
        case kParseErrorDocumentEmpty: return expected("a value", text, offset);
        case kParseErrorDocumentRootNotSingular: return expected("nothing more", text, offset);
        case kParseErrorObjectMissName: return expected("a key in double quotes", text, offset);
        case kParseErrorObjectMissColon: return expected_after("':'", text, offset);
        case kParseErrorObjectMissCommaOrCurlyBracket: return expected_after("',' or '}'", text, offset);
        case kParseErrorArrayMissCommaOrSquareBracket: return expected_after("',' or ']'", text, offset);
        case kParseErrorStringUnicodeEscapeInvalidHex:
        case kParseErrorStringUnicodeSurrogateInvalid:
        case kParseErrorStringEscapeInvalid:
        case kParseErrorStringMissQuotationMark:
        case kParseErrorStringInvalidEncoding: return bad_string(text, offset);
        case kParseErrorUnspecificSyntaxError: return bad_comment(text, offset);
        default: return bad_value(text, offset);
    }
}

}  // namespace redoubt::json
