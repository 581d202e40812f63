#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"
#include "sim/village/content/grid.hpp"
#include "sim/village/rules/map.hpp"

namespace redoubt {
namespace {

/// Far more than four numbers and their padding take. It bounds the work on a cell that is none.
constexpr std::size_t kMaxCellBytes = 256;

std::optional<CellFields> parse_fields(std::string_view cell) {
    CellFields fields{0, Tile::kNone, 0, Tile::kNone};
    for (std::int32_t& field : fields) {
        const std::size_t end = cell.find('\\');
        std::string_view digits = trim(cell.substr(0, end));
        if (digits.ends_with(".0")) digits.remove_suffix(2);
        const std::optional<std::int64_t> number = parse_integer(digits);
        if (!number || !std::in_range<std::int32_t>(*number)) return std::nullopt;
        field = static_cast<std::int32_t>(*number);
        if (end == std::string_view::npos) return fields;
        cell.remove_prefix(end + 1);
    }
    return std::nullopt;
}

/// `cell` with ASCII in place of full-width characters and typographic minus signs.
std::string to_ascii(std::string_view cell) {
    std::string ascii;
    for (cell = cell.substr(0, kMaxCellBytes); !cell.empty();) {
        auto [code, size, valid] = utf8::first_character(cell);
        if (code >= U'！' && code <= U'～') code -= U'！' - U'!';
        // What the backslash key gives in a Chinese input method, and in a Japanese font.
        if (code == U'、' || code == U'￥' || code == U'¥') code = U'\\';
        utf8::append(ascii, code == U'−' || code == U'–' ? U'-' : code);
        cell.remove_prefix(size);
    }
    return ascii;
}

bool has_only_doubled_backslashes(std::string_view cell) {
    for (std::size_t at = cell.find('\\'); at != std::string_view::npos; at = cell.find('\\', at + 2)) {
        if (!cell.substr(at).starts_with(R"(\\)")) return false;
    }
    return true;
}

/// A spreadsheet takes 1/2/3 for a date, and saves 2001/2/3, 01/02/03, 2003-01-02 or the like.
bool is_numeric_date(std::string_view cell) {
    const std::size_t first_mark = cell.find_first_of("/-.");
    if (first_mark == std::string_view::npos) return false;
    const char separator = cell[first_mark];
    if (std::ranges::count(cell, separator) != 2) return false;
    bool has_date_part = separator != '/';
    for (const std::string_view part : split(cell, separator)) {
        if (part.empty() || !std::ranges::all_of(part, is_ascii_digit)) return false;
        const bool is_year = part.size() == 4 && (part.starts_with("19") || part.starts_with("20"));
        has_date_part = has_date_part || is_year || (part.size() == 2 && part[0] == '0');
    }
    return has_date_part;
}

/// Formatted as a number, a date is the count of days since 1900. These are the years 1930 to 2099.
bool is_day_count(std::string_view cell, FieldSeparator separator) {
    if (separator != FieldSeparator::slash) return false;
    const std::int64_t days = parse_integer(cell).value_or(0);
    return days >= 10'959 && days <= 73'050;
}

bool names_a_month(std::string_view cell) {
    constexpr std::array kMonths{"jan", "feb", "mar", "apr", "may", "jun", "jul",
                                 "aug", "sep", "oct", "nov", "dec", "月"};
    const std::string lower = to_lower(cell);
    return std::ranges::any_of(cell, is_ascii_digit) && std::ranges::any_of(kMonths, [&](const char* month) {
               return lower.find(month) != std::string::npos;
           });
}

}  // namespace

FieldSeparator find_field_separator(const std::vector<Row>& rows) {
    for (const Row& row : rows) {
        for (const std::string_view cell : row) {
            if (std::ranges::count(cell, '/') == 3) return FieldSeparator::slash;
            const auto backslashes = std::ranges::count(cell, '\\');
            if (backslashes == 3) return FieldSeparator::backslash;
            if (backslashes == 6 && has_only_doubled_backslashes(cell))
                return FieldSeparator::doubled_backslash;
        }
    }
    return FieldSeparator::backslash;
}

std::optional<CellFields> parse_cell(std::string_view cell, FieldSeparator separator) {
    if (is_day_count(cell, separator)) return std::nullopt;
    if (const std::optional<CellFields> fields = parse_fields(cell)) return fields;
    if (cell.size() > kMaxCellBytes) return std::nullopt;

    std::string plain = to_ascii(cell);
    if (is_numeric_date(plain)) return std::nullopt;
    // Among single backslashes, 0\\4 is a field left empty and not a doubled mark.
    if (separator == FieldSeparator::doubled_backslash && has_only_doubled_backslashes(plain)) {
        for (std::size_t at = plain.find('\\'); at != std::string::npos; at = plain.find('\\', at + 1))
            plain.erase(at, 1);
    }
    std::ranges::replace(plain, '/', '\\');
    return parse_fields(plain);
}

std::string explain_bad_cell(std::string_view cell, FieldSeparator separator) {
    const std::string plain = to_ascii(cell);
    if (is_numeric_date(plain.substr(0, plain.find(' '))) || is_day_count(cell, separator) ||
        names_a_month(plain))
        return fmt::format(
            R"(a spreadsheet seems to have turned this cell into the date {}; type it again with )"
            R"(\ between its fields)",
            quote(cell));
    const bool is_note = !plain.empty() && plain.find_first_of("\\/") == std::string::npos;
    return fmt::format(
        R"(a cell is up to four whole numbers, terrain\decoration\direction\flag, but this one is {}{})",
        cell.empty() ? "empty" : quote(cell), is_note ? "; if its line is a note, put '# ' before it" : "");
}

}  // namespace redoubt
