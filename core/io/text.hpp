#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace redoubt {

/// Unlike those of <cctype>, these take any char and ignore the locale.
constexpr bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The offset of the first white space, or the size of `text`. Here and below, white space includes the
/// no-break, ideographic and zero-width spaces that editors and web pages put in.
std::size_t find_space(std::string_view text);

/// `text` without the white space at its ends. The view points into `text`, also when it is empty.
std::string_view trim(std::string_view text);

/// The runs of `text` between white space.
std::vector<std::string_view> split_words(std::string_view text);

/// The parts of `text` between each `separator`, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The text of each item, with `separator` between them.
template <class ToText = std::identity>
std::string join(const auto& items, std::string_view separator, ToText to_text = {}) {
    std::string text;
    for (bool is_first = true; const auto& item : items)
        text.append(std::exchange(is_first, false) ? "" : separator).append(std::invoke(to_text, item));
    return text;
}

/// "a, b, c and 2 more", with `most` items at the most.
template <class ToText = std::identity>
std::string join_first(const auto& items, std::size_t most, ToText to_text = {}) {
    if (items.size() <= most) return join(items, ", ", to_text);
    return join(std::span(items).first(most), ", ", to_text) + " and " + std::to_string(items.size() - most) +
           " more";
}

/// "a, b or c".
std::string join_choices(std::span<const std::string> items);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// "1 wave" or "3 waves".
std::string counted(std::int64_t count, std::string_view noun);

/// ASCII letters in lower case, whatever the locale.
std::string to_lower(std::string_view text);

/// The whole of `text` as a decimal number with an optional sign; nothing if it is not one or does not fit.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

/// The same with a fraction or an exponent. Never an infinity or a NaN.
std::optional<double> parse_number(std::string_view text);

/// A user's text for a message: in single quotes, cut short if long, and printable.
std::string quote(std::string_view text);

/// `text` with its control characters and invalid UTF-8 replaced, so that a terminal only shows it.
std::string printable(std::string_view text);

/// `text` with each invalid UTF-8 sequence replaced by U+FFFD.
std::string to_valid_utf8(std::string_view text);

/// The candidate that `word` most likely misspells, if any is close.
std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates);

/// The end of a message about an unknown word: "; did you mean 'x'?", or else "; expected a, b or c".
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace redoubt
