#include "sim/village/content/csv.hpp"

#include <algorithm>
#include <array>

#include "core/io/ascii.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::csv {
namespace {

/// In the order that settles a tie: a comma may be a decimal one, and a tab may be padding.
constexpr std::string_view kSeparators = ";,|\t";

/// The size of the separator that opens `text`, or 0.
std::size_t separator_size(std::string_view text, char separator) {
    if (text.front() == separator) return 1;
    if (utf8::is_ascii(text.front())) return 0;
    return (separator == ',' && text.starts_with("，")) || (separator == ';' && text.starts_with("；")) ? 3
                                                                                                        : 0;
}

/// `line` without the empty cells at its end, whatever separates them: a spreadsheet that expects another
/// separator keeps a row in one cell, and pads it with its own.
std::string_view without_padding(std::string_view line) {
    while (true) {
        const std::string_view text = trim(line);
        if (text.empty()) return text;
        line = {line.begin(), text.end()};
        if (kSeparators.find(line.back()) != std::string_view::npos)
            line.remove_suffix(1);
        else if (line.ends_with("，") || line.ends_with("；"))
            line.remove_suffix(3);
        else if (line.ends_with(R"("")"))
            line.remove_suffix(2);
        else
            return line;
    }
}

/// A cell without its quotes, or the ="..." and leading apostrophe that keep a spreadsheet from changing it.
std::string_view unquoted(std::string_view cell) {
    cell = trim(cell);
    if (cell.starts_with("=\"") && cell.ends_with('"')) cell.remove_prefix(1);
    if (cell.size() >= 2 && (cell.front() == '"' || cell.front() == '\'') && cell.back() == cell.front())
        return trim(cell.substr(1, cell.size() - 2));
    return cell.size() >= 2 && cell.front() == '\'' ? cell.substr(1) : cell;
}

/// The part of a line that holds its cells, which is within the quotes if one pair encloses them all.
std::string_view content_of(std::string_view line) {
    line = without_padding(line);
    const bool is_enclosed = line.starts_with('"') && line.find('"', 1) == line.size() - 1;
    if (!is_enclosed || std::ranges::any_of(line, ascii::is_letter)) return line;
    return without_padding(line.substr(1, line.size() - 2));
}

/// Takes the next cell and its separator from `line`.
std::string_view take_cell(std::string_view& line, char separator) {
    bool in_quotes = false;
    for (std::size_t end = 0; end < line.size(); ++end) {
        if (line[end] == '"') in_quotes = !in_quotes;
        const std::size_t size = in_quotes ? 0 : separator_size(line.substr(end), separator);
        if (size == 0) continue;
        const std::string_view cell = line.substr(0, end);
        line.remove_prefix(end + size);
        return unquoted(cell);
    }
    const std::string_view cell = line;
    line.remove_prefix(line.size());
    return unquoted(cell);
}

}  // namespace

std::optional<char> declared_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || to_lower(line.substr(0, 4)) != "sep=" || !utf8::is_ascii(line[4]))
        return std::nullopt;
    return line[4];
}

char guess_separator(std::span<const std::string_view> lines) {
    std::array<int, kSeparators.size()> votes{};
    for (const std::string_view line : lines) {
        const std::string_view content = content_of(line);
        const bool is_prose =
            std::ranges::any_of(content, ascii::is_letter) || std::ranges::none_of(content, ascii::is_digit);
        for (std::size_t i = 0; i < votes.size(); ++i) {
            if (split_line(line, kSeparators[i], 2).filled.size() == 2) votes[i] += is_prose ? 1 : 1000;
        }
    }
    const auto best = static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
    return votes[best] > 0 ? kSeparators[best] : ',';
}

bool is_blank(std::string_view line) { return content_of(line).empty(); }

Cells split_line(std::string_view line, char separator, std::size_t max_cells) {
    Cells cells;
    for (line = content_of(line); !line.empty() && cells.filled.size() < max_cells;) {
        const std::string_view cell = take_cell(line, separator);
        if (cell.empty() && cells.filled.empty())
            ++cells.indent;
        else
            cells.filled.push_back(cell);
    }
    if (!line.empty()) return cells;
    while (!cells.filled.empty() && cells.filled.back().empty()) cells.filled.pop_back();
    return cells;
}

}  // namespace redoubt::csv
