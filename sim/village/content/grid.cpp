#include "sim/village/content/grid.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"
#include "sim/village/rules/limits.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kMaxSide = kMaxMapSide;

/// How far down the grid may begin, not counting blank lines and comments.
constexpr std::size_t kMaxNotes = 100;

/// The cells of a line from the first that is filled to the last, as views without quotes or padding.
struct Cells {
    std::size_t indent = 0;  ///< The number of empty cells before them.
    std::vector<std::string_view> filled{};
};

/// In the order that settles a tie: a comma may be a decimal one, and a tab may be padding.
constexpr std::string_view kSeparators = ";,|\t";

/// The size of the separator that opens `text`, or 0.
std::size_t separator_size(std::string_view text, char separator) {
    if (text.front() == separator) return 1;
    if (utf8::is_ascii(text.front())) return 0;
    if (separator == ',' && text.starts_with("，")) return 3;
    return separator == ';' && text.starts_with("；") ? 3 : 0;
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
std::string_view bare_cell(std::string_view cell) {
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
    if (!is_enclosed || std::ranges::any_of(line, is_ascii_letter)) return line;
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
        return bare_cell(cell);
    }
    const std::string_view cell = line;
    line.remove_prefix(line.size());
    return bare_cell(cell);
}

/// The separator that a line such as "sep=;" declares.
std::optional<char> declared_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || to_lower(line.substr(0, 4)) != "sep=" || !utf8::is_ascii(line[4]))
        return std::nullopt;
    return line[4];
}

/// Whether a line has nothing but separators, quotes and white space.
bool is_blank(std::string_view line) { return content_of(line).empty(); }

/// Cuts a line, and stops after `max_cells`. A full-width comma or semicolon counts as the plain one.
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

/// The comma, semicolon, tab or bar that the most lines of numbers have between their cells.
char guess_separator(std::span<const std::string_view> lines) {
    std::array<int, kSeparators.size()> votes{};
    for (const std::string_view line : lines) {
        const std::string_view content = content_of(line);
        const bool is_prose =
            std::ranges::any_of(content, is_ascii_letter) || std::ranges::none_of(content, is_ascii_digit);
        for (std::size_t i = 0; i < votes.size(); ++i) {
            if (split_line(line, kSeparators[i], 2).filled.size() == 2) votes[i] += is_prose ? 1 : 1000;
        }
    }
    const auto best = static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
    return votes[best] > 0 ? kSeparators[best] : ',';
}

Diagnostic too_many(std::string_view what, const Source& source, std::string_view first_extra) {
    return {"limit", fmt::format("the map has more {} than the limit of {}", what, kMaxMapSide),
            source.position(first_extra)};
}

/// A Markdown fence counts as one. A '#' with no space after it may open a row, as in "#REF!,0,0".
bool is_comment(std::string_view line) {
    line = trim(line);
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.starts_with("//") || line.starts_with("```")) return true;
    if (!line.starts_with('#')) return false;
    const std::string_view rest = line.substr(std::min(line.find_first_not_of('#'), line.size()));
    if (is_blank(rest)) return true;
    const std::string_view text = trim(rest);
    const bool is_spaced = text.data() != rest.data() && rest.front() != '\t';
    return is_spaced && text.front() != ',' && text.front() != ';';
}

/// The lines that may be rows, up to more than any map has.
std::vector<std::string_view> filled_lines(const Source& source) {
    std::vector<std::string_view> lines;
    for (std::size_t i = 0; i < source.line_count() && lines.size() <= kMaxSide + kMaxNotes + 1; ++i) {
        const std::string_view line = source.line(i);
        if (!is_blank(line) && !is_comment(line)) lines.push_back(line);
    }
    return lines;
}

std::size_t count_readable(const Row& row) {
    return static_cast<std::size_t>(std::ranges::count_if(row, [](std::string_view cell) {
        return parse_cell(cell, FieldSeparator::doubled_backslash).has_value();
    }));
}

bool is_wordy(char c) { return is_ascii_letter(c) || !utf8::is_ascii(c); }

/// Whether `text` has something like 0\4 or 0/-1, which no title has.
bool has_fields(std::string_view text) {
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        if (!is_ascii_digit(text[i - 1])) continue;
        const char next = text[i + 1];
        if (text[i] == '\\' && (is_ascii_digit(next) || next == '\\')) return true;
        if ((text[i] == '\\' || text[i] == '/') && next == '-') return true;
    }
    return false;
}

/// Whether a line above a grid of `width` columns is surely not one of its rows, however badly typed.
bool is_note(const Row& row, std::size_t width) {
    if (row.size() >= width || std::ranges::any_of(row, has_fields)) return false;
    if (count_readable(row) > std::max<std::size_t>(1, (width - 1) / 2)) return false;
    const std::string_view first = row.front();
    const auto are_wordy = [](char a, char b) { return is_wordy(a) && is_wordy(b); };
    const bool has_word = std::ranges::adjacent_find(first, are_wordy) != first.end();
    if (has_word) return !parse_cell(first, FieldSeparator::backslash);
    return row.size() == 1 && std::ranges::none_of(first, is_ascii_digit);
}

/// Removes the title and notes from above the first line that is mostly cells.
Result<> remove_notes(const Source& source, std::vector<Cells>& lines) {
    const auto is_row = [](const Cells& line) {
        const std::size_t readable = count_readable(line.filled);
        return 2 * readable > line.filled.size() &&
               parse_cell(line.filled.front(), FieldSeparator::doubled_backslash);
    };
    const std::span top = std::span(lines).first(std::min(lines.size(), kMaxNotes + 1));
    const auto first_row = std::ranges::find_if(top, is_row);
    if (first_row == top.end()) return {};
    const std::size_t width = first_row->filled.size();
    const auto first_kept = std::ranges::find_if_not(
        top.begin(), first_row, [&](const Cells& line) { return is_note(line.filled, width); });
    const Row& row = first_kept->filled;
    if (count_readable(row) == 0 && std::ranges::none_of(row.front(), is_ascii_digit))
        return Diagnostic{"bad-cell",
                          "this line could be a title, a header or a row of bad cells; fix its cells, or put "
                          "'# ' before it if it is not part of the map",
                          source.position(row.front())};
    lines.erase(lines.begin(), lines.begin() + (first_kept - top.begin()));
    return {};
}

/// Whether cells are bare numbers that count up or down by one, after a corner that may hold anything.
bool counts(std::span<const std::string_view> cells) {
    if (!cells.empty() && !parse_cell(cells.front(), FieldSeparator::doubled_backslash))
        cells = cells.subspan(1);
    if (cells.size() < 3) return false;
    const auto counts_by = [&](std::int64_t step) {
        std::int64_t next = std::clamp<std::int64_t>(parse_integer(cells.front()).value_or(0), 0, INT32_MAX);
        return std::ranges::all_of(cells, [&](std::string_view cell) {
            return parse_integer(cell) == std::exchange(next, next + step);
        });
    };
    return counts_by(1) || counts_by(-1);
}

/// Numbered columns or rows would read as tiles of bare terrain, and move every other tile by one.
Result<> check_for_numbering(const Source& source, const std::vector<Row>& rows) {
    struct Edge {
        std::string_view name;
        std::string_view numbered;
        Row cells{};
    };
    std::array<Edge, 4> edges{{{"first row", "columns", rows.front()},
                               {"last row", "columns", rows.back()},
                               {"first column", "rows"},
                               {"last column", "rows"}}};
    for (const Row& row : rows) {
        edges[2].cells.push_back(row.front());
        edges[3].cells.push_back(row.back());
    }
    for (const Edge& edge : edges) {
        if (!counts(edge.cells)) continue;
        return Diagnostic{
            "bad-cell",
            fmt::format(R"(the {} seems to number the {}; delete it, or if these are tiles, write )"
                        R"(one of them in full, as in 2\-1\0\-1)",
                        edge.name, edge.numbered),
            source.position(edge.cells.front())};
    }
    return {};
}

/// The rows without the empty columns that all of them begin with.
Result<std::vector<Row>> align(const Source& source, std::vector<Cells> lines) {
    const std::size_t margin = std::ranges::min_element(lines, {}, &Cells::indent)->indent;
    std::vector<Row> rows;
    for (auto& [indent, row] : lines) {
        if (rows.size() == kMaxSide) return too_many("rows", source, row.front());
        row.insert(row.begin(), std::min(indent - margin, kMaxSide), row.front().substr(0, 0));
        if (row.size() > kMaxSide) return too_many("columns", source, row[kMaxSide]);
        rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace

std::vector<std::string_view> find_cleared_rows(const std::vector<Row>& rows) {
    std::vector<std::string_view> cleared;
    for (std::size_t y = 1; y < rows.size(); ++y) {
        const std::string_view gap(std::to_address(rows[y - 1].back().end()),
                                   std::to_address(rows[y].front().begin()));
        // The gap begins and ends within the two rows' own lines.
        for (std::size_t start = gap.find('\n') + 1, end = 0;
             (end = gap.find('\n', start)) != std::string_view::npos; start = end + 1) {
            const std::string_view line = gap.substr(start, end - start);
            if (!is_blank(line) || line.find_first_of(",;\t") == std::string_view::npos) continue;
            cleared.push_back(line);
            break;
        }
    }
    return cleared;
}

Result<std::vector<Row>> split_grid(const Source& source) {
    const std::vector<std::string_view> texts = filled_lines(source);
    const std::optional<char> declared = texts.empty() ? std::nullopt : declared_separator(texts.front());
    const std::span body = std::span(texts).subspan(declared ? 1 : 0);
    const char separator = declared ? *declared : guess_separator(body);

    std::vector<Cells> lines;
    for (const std::string_view text : body) {
        Cells cells = split_line(text, separator, kMaxSide + 1);
        // A line of nothing but odd quotes or separators is one bad cell.
        if (cells.filled.empty()) cells.filled.push_back(text);
        lines.push_back(std::move(cells));
    }
    if (lines.empty()) return Diagnostic{"empty-map", "the map has no cells", source.position(0)};
    REDOUBT_TRY(remove_notes(source, lines));
    REDOUBT_TRY_ASSIGN(std::vector<Row> rows, align(source, std::move(lines)));
    REDOUBT_TRY(check_for_numbering(source, rows));
    return rows;
}

}  // namespace redoubt
