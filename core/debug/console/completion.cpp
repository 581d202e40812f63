#include "core/debug/console/completion.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/utf8.hpp"

namespace redoubt::console {

std::string completed_part(std::string_view line, const Completion& completion) {
    if (completion.words.empty()) return {};
    // The words are sorted, so what the first and last share, all do.
    const std::string& first = completion.words.front();
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(first, completion.words.back()).in1 - first.begin());
    std::string word = first.substr(0, utf8::character_start(first, shared));
    const bool goes_on = word.ends_with('.') || word.ends_with('/') || word.ends_with('[');
    if (completion.words.size() == 1 && !goes_on) word += ' ';
    return word.substr(std::min(word.size(), line.size() - completion.start));
}

std::string in_columns(const Completion& completion, int width) {
    constexpr std::size_t kMaxListed = 120;
    const std::size_t count = std::min(completion.words.size(), kMaxListed);
    std::size_t pitch = 1;
    for (std::size_t i = 0; i < count; ++i)
        pitch = std::max(pitch, utf8::count_characters(completion.words[i]) + 2);
    const std::size_t columns = std::max<std::size_t>(1, static_cast<std::size_t>(width) / pitch);
    const std::size_t rows = (count + columns - 1) / columns;

    std::string text;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t i = row; i < count; i += rows)
            text += i + rows < count ? fmt::format("{:{}}", completion.words[i], pitch)
                                     : completion.words[i] + '\n';
    if (count < completion.words.size())
        text += fmt::format("and {} more\n", completion.words.size() - count);
    return text;
}

}  // namespace redoubt::console
