#include "sim/legacy/language/value_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/legacy/hash.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt::inline legacy {

Result<std::int64_t> parse_value(const Game& game, Notation notation, std::string_view word) {
    using Style = Notation::Style;
    if (word.size() >= 2 && word.starts_with('"') && word.ends_with('"'))
        word = word.substr(1, word.size() - 2);

    if (notation.style == Style::number) {
        const std::optional<double> number = parse_number(word);
        if (!number) return Diagnostic{"bad-value", fmt::format("expected a number, not {}", quote(word))};
        const std::int64_t units = to_nearest_units(*number, notation.scale);
        if (std::abs(units) <= kMaxTotal) return units;
        return Diagnostic{"limit", fmt::format("{} is past the limit of any value, {:.0f}", quote(word),
                                               std::floor(to_number(kMaxTotal, notation.scale)))};
    }
    if (notation.style == Style::hash) {
        const std::optional<Hash> hash = parse_hex(word);
        if (!hash)
            return Diagnostic{"bad-value",
                              fmt::format("expected a hash of 16 hex digits, not {}", quote(word))};
        return static_cast<std::int64_t>(*hash);
    }

    const std::vector<std::string_view> words = words_of(notation.style, game);
    const std::string lower = to_lower(word);
    if (const auto found = std::ranges::find(words, lower); found != words.end())
        return found - words.begin();
    if (notation.style != Style::enemy_kind && notation.style != Style::tower_kind)
        return Diagnostic{"bad-value",
                          fmt::format("{} is not a value of this key{}", quote(word), suggest(word, words))};
    REDOUBT_TRY_ASSIGN(const std::size_t kind,
                       find_kind(notation.style == Style::enemy_kind ? "enemy" : "tower", words, word));
    return static_cast<std::int64_t>(kind);
}

}  // namespace redoubt::inline legacy
