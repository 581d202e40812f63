#include "core/io/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// The size of the white space character that opens `text`, which is not empty, or 0.
std::size_t space_size(std::string_view text) {
    if (utf8::is_ascii(text.front())) return is_space(text.front()) ? 1 : 0;
    const auto [c, size, valid] = utf8::first_character(text);
    const bool is_blank = c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x205f ||
                          c == 0x2060 || c == 0x3000 || c == 0xfeff;
    return is_blank ? size : 0;
}

/// Control characters, and those that break a line or reorder it.
bool is_unprintable(char32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

template <class Number>
std::optional<Number> parse(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const char* const first = std::to_address(text.begin());
    const char* const last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(first, last, number);
    if (error != std::errc{} || end != last) return std::nullopt;
    return number;
}

/// The insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

/// The most edits by which one name can still be a misspelling of another. The words that they share earn
/// none, so "spawn_count" is no nearer to "spawn_point" than "count" is to "point".
std::size_t most_edits(std::string_view a, std::string_view b) {
    if (std::max(a.size(), b.size()) <= 2) return std::ranges::is_permutation(a, b) ? 1 : 0;
    const auto unshared_letters = [](std::string_view name, std::string_view other) {
        const std::vector<std::string_view> shared = split(other, '_');
        std::size_t letters = 0;
        for (const std::string_view word : split(name, '_'))
            letters += std::ranges::count(shared, word) > 0 ? 0 : word.size();
        return letters;
    };
    return std::max<std::size_t>(std::max(unshared_letters(a, b), unshared_letters(b, a)) / 3, 1);
}

}  // namespace

std::size_t find_space(std::string_view text) {
    std::size_t offset = 0;
    while (offset < text.size() && space_size(text.substr(offset)) == 0) ++offset;
    return offset;
}

std::string_view trim(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = space_size(text);
        if (size == 0) break;
        text.remove_prefix(size);
    }
    while (!text.empty()) {
        const std::string_view last = text.substr(utf8::character_start(text, text.size() - 1));
        if (space_size(last) != last.size()) break;
        text.remove_suffix(last.size());
    }
    return text;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size())))
        words.push_back(text.substr(0, find_space(text)));
    return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::string join_choices(std::span<const std::string> items) {
    if (items.size() < 2) return join(items, "");
    return join(items.first(items.size() - 1), ", ") + " or " + items.back();
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string replaced;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        replaced.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return replaced.append(text);
}

std::string counted(std::int64_t count, std::string_view noun) {
    return (std::to_string(count) + ' ').append(noun).append(count == 1 ? "" : "s");
}

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::optional<std::int64_t> parse_integer(std::string_view text) { return parse<std::int64_t>(text); }

std::optional<std::uint64_t> parse_unsigned(std::string_view text) { return parse<std::uint64_t>(text); }

std::optional<double> parse_number(std::string_view text) {
    const std::optional<double> number = parse<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string quote(std::string_view text) {
    constexpr std::size_t kMaxBytes = 80;
    const std::string_view shown = text.substr(0, utf8::character_start(text, kMaxBytes));
    return '\'' + printable(shown) + (shown.size() < text.size() ? "...'" : "'");
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto [code, size, valid] = utf8::first_character(text);
        if (is_space(text.front()))
            shown += ' ';
        else
            shown += valid && !is_unprintable(code) ? text.substr(0, size) : utf8::kReplacement;
        text.remove_prefix(size);
    }
    return shown;
}

std::string to_valid_utf8(std::string_view text) {
    std::string valid;
    while (true) {
        const std::size_t invalid = utf8::find_invalid(text);
        valid += text.substr(0, invalid);
        if (invalid == std::string_view::npos) return valid;
        valid += utf8::kReplacement;
        text.remove_prefix(invalid + utf8::first_character(text.substr(invalid)).size);
    }
}

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t kMaxWordBytes = 128;
    if (word.size() > kMaxWordBytes) return std::nullopt;
    const std::string lower = to_lower(word);
    std::optional<std::string_view> best;
    std::size_t best_distance = kMaxWordBytes;
    for (const std::string_view candidate : candidates) {
        const std::string known = to_lower(candidate);
        const std::size_t distance = edit_distance(lower, known);
        if (distance >= best_distance || distance > most_edits(lower, known)) continue;
        best = candidate;
        best_distance = distance;
    }
    return best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
    if (const auto match = nearest(word, candidates)) return "; did you mean " + quote(*match) + '?';
    constexpr std::size_t kMaxListed = 20;
    const std::span listed = candidates.first(std::min(candidates.size(), kMaxListed));
    std::vector<std::string> choices(listed.begin(), listed.end());
    if (candidates.size() > kMaxListed)
        choices.push_back("one of " + std::to_string(candidates.size() - kMaxListed) + " more");
    return choices.empty() ? "" : "; expected " + printable(join_choices(choices));
}

}  // namespace redoubt
