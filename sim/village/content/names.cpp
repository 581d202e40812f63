#include "sim/village/content/names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

using Words = std::vector<std::string>;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
/// A '+' is none, since "slime+" is a stronger slime and not the same one.
bool is_separator(char c) {
    return utf8::is_ascii(c) && !is_ascii_letter(c) && !is_ascii_digit(c) && c != '+';
}

/// Whether a capital starts a word at `i`, as in "kingSlime" and "XLSlime".
bool is_hump(std::string_view name, std::size_t i) {
    if (i == 0 || !is_upper(name[i])) return false;
    if (is_upper(name[i - 1])) return i + 1 < name.size() && is_lower(name[i + 1]);
    return is_lower(name[i - 1]) || is_ascii_digit(name[i - 1]);
}

Words words_of(std::string_view name) {
    Words words;
    for (std::size_t start = 0, end = 0; start < name.size(); start = end) {
        end = start + 1;
        if (is_separator(name[start])) continue;
        while (end < name.size() && !is_separator(name[end]) && !is_hump(name, end)) ++end;
        const std::string word = to_lower(name.substr(start, end - start));
        words.push_back(word == "slim" ? "slime" : word);
    }
    return words;
}

/// The words run together, with "slime" cut to "slim" wherever it stands.
std::string spelling(const Words& words) {
    std::string text;
    for (const std::string& word : words) {
        for (const char c : word) {
            if (c != 'e' || !text.ends_with("slim")) text += c;
        }
    }
    return text;
}

}  // namespace

std::string fold(std::string_view name) {
    std::string folded = to_lower(name);
    std::erase_if(folded, is_separator);
    return folded;
}

std::string canonical_name(std::string_view name) {
    static const KindIndex enemies({kStandardEnemies.begin(), kStandardEnemies.end()});
    static const KindIndex towers({kStandardTowers.begin(), kStandardTowers.end()});
    if (const auto index = enemies.find(name)) return std::string(kStandardEnemies[*index]);
    if (const auto index = towers.find(name)) return std::string(kStandardTowers[*index]);
    return join(words_of(name), "_");
}

KindIndex::KindIndex(const std::vector<std::string_view>& names) {
    for (const std::string_view name : names) add(name);
}

void KindIndex::add(std::string_view name) {
    Words words = words_of(name);
    by_spelling_[spelling(words)] = size_;
    // "SLIMEKING" cannot be split into words and sorted, so a short name is entered in every order.
    constexpr std::size_t kMaxPermutedWords = 4;
    std::ranges::sort(words);
    do {
        by_spelling_.emplace(spelling(words), size_);
    } while (words.size() <= kMaxPermutedWords && std::ranges::next_permutation(words).found);
    ++size_;
}

std::optional<std::size_t> KindIndex::find(std::string_view name) const {
    if (name.size() > 4 * kMaxNameBytes) return std::nullopt;
    Words words = words_of(name);
    auto found = by_spelling_.find(spelling(words));
    if (found == by_spelling_.end()) {
        std::ranges::sort(words);
        found = by_spelling_.find(spelling(words));
    }
    if (found == by_spelling_.end()) return std::nullopt;
    return found->second;
}

std::string suggest_kind(std::string_view name, const std::vector<std::string_view>& names) {
    return suggest(canonical_name(name.substr(0, 2 * kMaxNameBytes)), names);
}

Result<std::size_t> find_kind(std::string_view what, const std::vector<std::string_view>& names,
                              std::string_view name) {
    const auto plain = std::ranges::find(names, to_lower(name));
    if (plain != names.end()) return static_cast<std::size_t>(plain - names.begin());
    if (const auto index = KindIndex(names).find(name)) return *index;
    return Diagnostic{fmt::format("unknown-{}", what),
                      fmt::format("the game has no {} {}{}", what, quote(name), suggest_kind(name, names))};
}

}  // namespace redoubt
