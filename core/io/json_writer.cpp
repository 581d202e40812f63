#include "core/io/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "core/io/utf8.hpp"

namespace redoubt::json {
namespace {

bool needs_no_escape(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

/// Appends one character that is not plain ASCII. Those of two bytes are escaped, which keeps terminals'
/// controls out. Longer ones, such as Chinese, stay legible.
void append_special(std::string& out, std::string_view bytes, utf8::Character character) {
    if (!character.valid)
        out += utf8::kReplacement;
    else if (character.code == '"' || character.code == '\\')
        out += {'\\', bytes.front()};
    else if (character.code == '\n')
        out += "\\n";
    else if (character.size <= 2)
        out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character.code));
    else
        out += bytes.substr(0, character.size);
}

}  // namespace

Writer& Writer::key(std::string_view name) {
    value(name);
    out_ += open_depth_ > 0 ? ": " : ":";
    after_key_ = true;
    return *this;
}

void Writer::value(std::string_view text) {
    separate();
    out_ += '"';
    for (;;) {
        const auto plain = std::ranges::find_if_not(text, needs_no_escape) - text.begin();
        out_ += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty()) break;
        const utf8::Character character = utf8::first_character(text);
        append_special(out_, text, character);
        text.remove_prefix(character.size);
    }
    out_ += '"';
}

void Writer::value(double number) {
    REDOUBT_ASSERT(std::isfinite(number));
    std::array<char, 400> digits;  // The longest double without an exponent takes 327.
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
    literal({digits.data(), written.ptr});
}

void Writer::literal(std::string_view json) {
    separate();
    out_ += json;
}

void Writer::open(char bracket) {
    separate();
    out_ += bracket;
    ++depth_;
    first_ = true;
}

void Writer::close(char bracket) {
    const bool had_lines = is_open() && !first_;
    --depth_;
    if (had_lines) new_line();
    out_ += bracket;
    first_ = false;
}

void Writer::separate() {
    if (!after_key_ && depth_ > 0) {
        if (!first_) out_ += ',';
        if (is_open())
            new_line();
        else if (!first_ && open_depth_ > 0)
            out_ += ' ';
    }
    after_key_ = false;
    first_ = false;
}

void Writer::new_line() {
    out_ += '\n';
    out_.append(2 * static_cast<std::size_t>(depth_), ' ');
}

}  // namespace redoubt::json
