#include "report/markdown.hpp"

#include "report/escape.hpp"

namespace redoubt::report {

std::string markdown_cell(std::string_view text) { return replace_all(markdown_code(text), "|", "\\|"); }

std::string markdown_within(std::size_t most_bytes, std::string opening,
                            std::span<const std::string> sections) {
    constexpr std::string_view kCutShort = "There is no room for the rest, which the HTML report has.\n\n";
    std::string text = std::move(opening);
    if (text.size() + kCutShort.size() > most_bytes) return {};
    for (const std::string& section : sections) {
        if (text.size() + section.size() + kCutShort.size() > most_bytes) return text.append(kCutShort);
        text += section;
    }
    return text;
}

}  // namespace redoubt::report
