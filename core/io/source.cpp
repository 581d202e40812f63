#include "core/io/source.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/io/encoding.hpp"
#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kBlockBytes = 4096;

/// Turns a lone CR into LF, and so too CRLF and the CRCRLF of a file that was converted twice.
void unify_returns(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    std::size_t returns = 0;
    for (const char c : std::string_view(text).substr(kept)) {
        if (c == '\n' && returns > 0) kept -= std::min<std::size_t>(returns, 2);
        text[kept++] = c == '\r' ? '\n' : c;
        returns = c == '\r' ? returns + 1 : 0;
    }
    text.resize(kept);
}

/// Turns Unicode's next line, line separator and paragraph separator into LF, except between double quotes,
/// where JSON allows them.
void unify_separators(std::string& text) {
    constexpr std::array<std::string_view, 3> kSeparators{"\xc2\x85", "\u2028", "\u2029"};
    if (std::ranges::none_of(kSeparators, [&](auto end) { return text.find(end) != std::string::npos; }))
        return;
    std::string unified;
    bool in_quotes = false;
    bool escaped = false;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view character = rest.substr(0, utf8::first_character(rest).size);
        rest.remove_prefix(character.size());
        unified += !in_quotes && std::ranges::count(kSeparators, character) > 0 ? "\n" : character;
        if (character == "\"" && !escaped) in_quotes = !in_quotes;
        if (character == "\n") in_quotes = false;
        escaped = !escaped && character == "\\";
    }
    text = std::move(unified);
}

/// Removes the Ctrl-Z with which DOS, and Windows' copy command, end a file.
void remove_end_mark(std::string& text) {
    const std::size_t end = text.find_last_not_of("\x1a\n") + 1;
    text.resize(std::min(text.size(), text.find('\x1a', end)));
}

/// Fills in the part of `line` around the byte at `offset`.
void set_excerpt(Position& where, std::string_view line, std::size_t offset) {
    constexpr std::size_t kMaxBytes = 100;
    constexpr std::size_t kMinBytesAfter = 40;
    const std::size_t last = std::min(line.size(), std::max(kMaxBytes, offset + kMinBytesAfter));
    const std::size_t begin = utf8::character_start(line, last - std::min(last, kMaxBytes));
    const std::size_t end = utf8::character_start(line, last);
    const std::string before = (begin > 0 ? "..." : "") + to_valid_utf8(line.substr(begin, offset - begin));
    where.excerpt = before + to_valid_utf8(line.substr(offset, std::max(end, offset) - offset));
    if (end < line.size()) where.excerpt += "...";
    where.excerpt_column = static_cast<int>(utf8::count_characters(before)) + 1;
}

}  // namespace

Result<Source> Source::decode(std::string name, std::string bytes, std::size_t lines_before) {
    Result<std::string> text = to_utf8(std::move(bytes));
    if (!text) return Diagnostic{text.error().code, text.error().message, {std::move(name), 1, 1}};
    unify_returns(*text);
    unify_separators(*text);
    remove_end_mark(*text);
    return Source(std::move(name), *std::move(text), lines_before);
}

Source Source::of_line(std::string_view line) {
    return {{}, utf8::find_invalid(line) == std::string_view::npos ? std::string(line) : to_valid_utf8(line)};
}

Result<Source> Source::read(const std::string& path, std::size_t max_bytes) {
    REDOUBT_TRY_ASSIGN(std::string bytes, read_file(path, max_bytes));
    return decode(path, std::move(bytes));
}

Source::Source(std::string name, std::string text, std::size_t lines_before)
    : name_(std::move(name)), text_(std::move(text)), lines_before_(lines_before) {
    const std::string_view all = text_;
    REDOUBT_ASSERT(all.size() <= UINT32_MAX);
    line_starts_.reserve(utf8::count_bytes(all, [](char c) { return c == '\n'; }) + 1);
    std::size_t start = 0;
    do {
        line_starts_.push_back(static_cast<std::uint32_t>(start));
        start = std::min(all.find('\n', start), all.size()) + 1;
    } while (start < all.size());

    characters_before_block_.assign(1, 0);
    for (std::size_t end = kBlockBytes; end <= all.size(); end += kBlockBytes)
        characters_before_block_.push_back(
            characters_before_block_.back() +
            utf8::count_characters(all.substr(end - kBlockBytes, kBlockBytes)));
}

std::string_view Source::line(std::size_t index) const {
    REDOUBT_ASSERT(index < line_count());
    const std::size_t end = index + 1 < line_count() ? line_starts_[index + 1] : text_.size();
    std::string_view line = text().substr(line_starts_[index], end - line_starts_[index]);
    if (line.ends_with('\n')) line.remove_suffix(1);
    return line;
}

Position Source::position(std::size_t offset) const {
    const auto index =
        static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()) - 1;
    const std::size_t start = line_starts_[index];
    const std::size_t in_line = std::min(offset - start, line(index).size());
    const std::size_t column = characters_before(start + in_line) - characters_before(start);
    Position where{name_, static_cast<int>(lines_before_ + index + 1), static_cast<int>(column + 1)};
    set_excerpt(where, line(index), in_line);
    return where;
}

Position Source::position(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - text_.data());
    REDOUBT_ASSERT(offset <= text_.size());
    return position(offset);
}

std::size_t Source::characters_before(std::size_t offset) const {
    const std::size_t in_block = offset % kBlockBytes;
    return characters_before_block_[offset / kBlockBytes] +
           utf8::count_characters(text().substr(offset - in_block, in_block));
}

}  // namespace redoubt
