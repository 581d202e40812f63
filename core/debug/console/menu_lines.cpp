#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/debug/console/menu.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::console {
namespace {

/// The cells that a row of the menu fills at most.
constexpr int kMenuRowWidth = 44;
constexpr int kSliderWidth = 12;

/// A line that is cut off where its room ends.
class Line {
public:
    Line(int room, Style style) : room_(room), style_(style) {}

    Line& add(std::string_view text) {
        text_ += fit(text);
        return *this;
    }
    Line& add(Ink ink, std::string_view text) {
        text_ += style_.paint(ink, fit(text));
        return *this;
    }
    Line& add_swatch(Colour colour) {
        if (style_.colours != Colours::none)
            text_ += style_.foreground(colour) + fit(" ████") + std::string(style_.reset());
        return *this;
    }

    const std::string& text() const { return text_; }

private:
    std::string fit(std::string_view text) {
        std::string shown = printable(text);
        std::size_t end = 0;
        for (; end < shown.size() && room_ > 0; --room_)
            end += utf8::first_character(std::string_view(shown).substr(end)).size;
        shown.resize(end);
        return shown;
    }

    int room_;
    Style style_;
    std::string text_;
};

/// The lines above and below the rows. A very low window keeps its lines for the rows.
struct Margins {
    int top;
    int bottom;

    explicit Margins(int height)
        : top(height >= 10 ? 2 : std::clamp(height - 2, 0, 1)),
          bottom(std::clamp(height - 1, 0, height >= 6 ? 2 : 1)) {}
};

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (; count > 0; --count) all += text;
    return all;
}

/// The first line of an answer, without its colours.
std::string headline(std::string_view text) {
    std::string line(text.substr(0, text.find('\n')));
    for (std::size_t at = line.find('\x1b'); at != std::string::npos; at = line.find('\x1b', at))
        line.erase(at, std::min(line.find('m', at), line.size()) - at + 1);
    return line;
}

void add_value(Line& line, const Setting& setting) {
    const std::string value = value_text(setting);
    if (const auto* toggle = std::get_if<Toggle>(&setting.control)) {
        const bool on = toggle->value.get();
        line.add(on ? Ink::green : Ink::dim, (on ? "[x] " : "[ ] ") + value);
    } else if (const auto* number = std::get_if<Number>(&setting.control)) {
        const Range& range = number->range;
        const double share =
            range.high > range.low ? (number->value.get() - range.low) / (range.high - range.low) : 0;
        const auto before = static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * (kSliderWidth - 1)));
        line.add(Ink::cyan, repeated("━", before) + "●")
            .add(Ink::dim, repeated("─", kSliderWidth - 1 - before));
        line.add(" ").add(Ink::cyan, value);
    } else if (std::holds_alternative<Choice>(setting.control)) {
        line.add(Ink::dim, "‹ ").add(Ink::cyan, value).add(Ink::dim, " ›");
    } else if (setting.is_action()) {
        line.add(Ink::dim, "(action)");
    } else {
        line.add(Ink::cyan, value);
        if (const auto* tint = std::get_if<Tint>(&setting.control)) line.add_swatch(tint->value.get());
    }
}

std::string row_line(Line line, const MenuPage& page, int index) {
    std::size_t width = 0;
    for (const MenuRow& row : page.rows) width = std::max(width, row.label.size());
    const MenuRow& row = page.rows[static_cast<std::size_t>(index)];
    const std::string label = fmt::format(" {:{}} ", row.label, width);
    if (index == page.cursor)
        line.add(Ink::bold, ">").add(Ink::inverse, label);
    else
        line.add(" ").add(label);
    if (row.setting) add_value(line.add(" "), *row.setting);
    if (row.opens_page()) line.add(Ink::dim, " ›");
    return line.text();
}

/// What is being typed, or what came of the last key, or else what the row is for.
std::string status_line(Line line, const MenuModel& menu, const MenuRow* row) {
    if (const auto& entry = menu.entry()) {
        constexpr std::array kQuestions = {"New value: ", "Save to: ", "Load from: "};
        line.add(Ink::bold, kQuestions[static_cast<std::size_t>(entry->purpose)]);
        return (entry->is_offer ? line.add(Ink::inverse, entry->text) : line.add(entry->text).add("_"))
            .text();
    }
    if (!menu.outcome()) return line.add(Ink::red, to_string(menu.outcome().error())).text();
    if (!menu.outcome()->text.empty()) return line.add(Ink::green, headline(menu.outcome()->text)).text();
    return row != nullptr && row->setting ? line.add(row->setting->summary).text() : "";
}

std::string hints(const MenuModel& menu, const MenuRow* row) {
    const Setting* setting = row != nullptr && row->setting ? &*row->setting : nullptr;
    if (const auto& entry = menu.entry()) {
        const bool is_value = entry->purpose == MenuEntry::Purpose::value && setting != nullptr;
        return "Enter accept  Esc cancel" + (is_value ? "  It takes " + accepted_values(*setting) + '.' : "");
    }
    std::string_view use = "Enter edit";
    if (setting == nullptr || row->opens_page())
        use = "Enter open";
    else if (setting->is_action())
        use = "Enter run";
    else if (std::holds_alternative<Number>(setting->control))
        use = "←→ change  Enter edit";
    else if (std::holds_alternative<Toggle>(setting->control) ||
             std::holds_alternative<Choice>(setting->control))
        use = "←→ change";
    return fmt::format("↑↓ move  {}  Esc back  s save  l load  q leave", use);
}

}  // namespace

std::vector<std::string> menu_lines(const MenuModel& menu, Size cells, Style style) {
    const MenuPage& page = menu.page();
    const Margins margins(cells.height);
    const int count = static_cast<int>(page.rows.size());
    const int room = cells.height - margins.top - margins.bottom;
    const int first = std::clamp(page.cursor - room / 2, 0, std::max(0, count - room));
    const Line blank(cells.width, style);

    std::vector<std::string> lines(static_cast<std::size_t>(margins.top));
    if (!lines.empty()) {
        const std::string place = count > room ? fmt::format("  {} of {}", page.cursor + 1, count) : "";
        lines[0] = Line(blank).add(Ink::bold, page.title).add(Ink::dim, place).text();
    }
    const Line blank_row(std::min(cells.width, kMenuRowWidth), style);
    for (int index = first; index < first + room; ++index)
        lines.push_back(index < count ? row_line(blank_row, page, index) : "");
    if (margins.bottom > 0) lines.push_back(status_line(blank, menu, page.current()));
    if (margins.bottom > 1) lines.push_back(Line(blank).add(Ink::dim, hints(menu, page.current())).text());
    return lines;
}

Rect free_cells(Size cells) {
    const Margins margins(cells.height);
    return {kMenuRowWidth + 1, margins.top, cells.width, cells.height - margins.bottom - 1};
}

}  // namespace redoubt::console
