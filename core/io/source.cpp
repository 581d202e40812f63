#include "core/io/source.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kBlockBytes = 4096;

/// Turns CRLF and a lone CR into LF.
void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    bool after_return = false;
    for (const char c : std::string_view(text).substr(kept)) {
        if (c != '\n' || !after_return) text[kept++] = c == '\r' ? '\n' : c;
        after_return = c == '\r';
    }
    text.resize(kept);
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

Result<Source> Source::decode(std::string name, std::string bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        return Diagnostic{"bad-encoding", "the file is UTF-16; save it as UTF-8", {std::move(name), 1, 1}};
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    unify_line_ends(bytes);

    Source source(std::move(name), std::move(bytes));
    const std::size_t invalid = utf8::find_invalid(source.text());
    if (invalid == std::string_view::npos) return source;
    return Diagnostic{"bad-encoding",
                      fmt::format("byte 0x{:02x} is not valid UTF-8 here; save the file as UTF-8",
                                  static_cast<unsigned char>(source.text()[invalid])),
                      source.position(invalid)};
}

Result<Source> Source::read(const std::string& path, std::size_t max_bytes) {
    REDOUBT_TRY_ASSIGN(std::string bytes, read_file(path, max_bytes));
    return decode(path, std::move(bytes));
}

Source::Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    const std::string_view all = text_;
    std::size_t start = 0;
    do {
        line_starts_.push_back(start);
        start = std::min(all.find('\n', start), all.size()) + 1;
    } while (start < all.size());

    std::size_t characters = 0;
    for (std::size_t block = 0; block <= all.size(); block += kBlockBytes) {
        characters_before_block_.push_back(characters);
        characters += utf8::count_characters(all.substr(block, kBlockBytes));
    }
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
    Position where{name_, static_cast<int>(index + 1), static_cast<int>(column + 1)};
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
