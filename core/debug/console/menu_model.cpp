#include <algorithm>
#include <cmath>

#include "core/debug/console/menu.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::console {
namespace {

constexpr int kPageStep = 10;

/// The settings and submenus right under `prefix`, which is empty or ends in a dot.
std::vector<MenuRow> rows_under(const Registry& registry, const std::string& prefix) {
    std::vector<MenuRow> rows;
    for (const Setting& setting : registry.settings()) {
        if (!setting.path.starts_with(prefix)) continue;
        const std::size_t dot = setting.path.find('.', prefix.size());
        const std::string label = setting.path.substr(prefix.size(), dot - prefix.size());
        if (dot == std::string::npos)
            rows.push_back({label, setting.path, setting});
        else if (const std::string path = prefix + label + '.';
                 std::ranges::count(rows, path, &MenuRow::path) == 0)
            rows.push_back({label, path});
    }
    return rows;
}

/// A row for one number within a colour or vector, which `part` finds in it.
template <class Whole>
MenuRow part_row(const Setting& setting, const char* label, const Binding<Whole>& whole, Range range,
                 auto part) {
    const auto get = [=] {
        Whole value = whole.get();
        return static_cast<double>(std::invoke(part, value));
    };
    const auto set = [=](double number) {
        Whole value = whole.get();
        auto& target = std::invoke(part, value);
        target = static_cast<std::remove_reference_t<decltype(target)>>(number);
        whole.set(value);
    };
    return {label, {}, Setting{label, setting.summary, Number{{get, set}, range}}};
}

/// The rows of a colour or vector: its parts, and then the whole, to be typed.
std::vector<MenuRow> parts_of(const Setting& setting) {
    const MenuRow whole{"value", {}, setting};
    if (const auto* tint = std::get_if<Tint>(&setting.control)) {
        constexpr Range kChannel{0, 255, 5, true};
        return {part_row(setting, "red", tint->value, kChannel, &Colour::r),
                part_row(setting, "green", tint->value, kChannel, &Colour::g),
                part_row(setting, "blue", tint->value, kChannel, &Colour::b), whole};
    }
    const auto& vector = std::get<Vector>(setting.control);
    return {part_row(setting, "x", vector.value, vector.x, [](auto& pair) -> double& { return pair[0]; }),
            part_row(setting, "y", vector.value, vector.y, [](auto& pair) -> double& { return pair[1]; }),
            whole};
}

/// Moves a value one step up or down. False if it has no steps.
bool nudge(const Control& control, int direction) {
    if (const auto* toggle = std::get_if<Toggle>(&control)) {
        toggle->value.set(!toggle->value.get());
    } else if (const auto* number = std::get_if<Number>(&control)) {
        // Rounding keeps three steps of 0.1 at 0.3.
        const double moved = std::round((number->value.get() + direction * number->range.step) * 1e9) / 1e9;
        number->value.set(std::clamp(moved, number->range.low, number->range.high));
    } else if (const auto* choice = std::get_if<Choice>(&control);
               choice != nullptr && !choice->options.empty()) {
        const auto count = std::ssize(choice->options);
        const auto index = std::ranges::find(choice->options, choice->value.get()) - choice->options.begin();
        choice->value.set(choice->options[static_cast<std::size_t>((index + direction + count) % count)]);
    } else {
        return false;
    }
    return true;
}

/// Where a key puts the cursor, if it is one that moves it.
std::optional<int> moved_cursor(const MenuPage& page, Key key) {
    const int count = std::max(1, static_cast<int>(page.rows.size()));
    switch (key) {
        case Key::up: return (page.cursor + count - 1) % count;
        case Key::down: return (page.cursor + 1) % count;
        case Key::page_up: return std::max(page.cursor - kPageStep, 0);
        case Key::page_down: return std::min(page.cursor + kPageStep, count - 1);
        case Key::home: return 0;
        case Key::end: return count - 1;
        default: return std::nullopt;
    }
}

}  // namespace

bool MenuRow::opens_page() const {
    if (!setting) return true;
    const bool has_parts =
        std::holds_alternative<Tint>(setting->control) || std::holds_alternative<Vector>(setting->control);
    return has_parts && !path.empty();
}

MenuModel::MenuModel(const Registry& registry)
    : registry_(registry), pages_{{"menu", rows_under(registry, "")}} {
    for (const Setting& setting : registry.settings()) first_values_.push_back(value_text(setting));
}

bool MenuModel::press(Key key) {
    outcome_ = Reply{};
    if (entry_) return type(key);
    if (const std::optional<int> cursor = moved_cursor(page(), key))
        pages_.back().cursor = *cursor;
    else if (key == typed('q') || (key == Key::escape && pages_.size() == 1))
        is_open_ = false;
    else if ((key == Key::escape || key == Key::backspace) && pages_.size() > 1)
        pages_.pop_back();
    else if (key == typed('s') || key == typed('l'))
        entry_ = MenuEntry{key == typed('s') ? MenuEntry::Purpose::save : MenuEntry::Purpose::load, file_};
    else if (!page().rows.empty())
        return use_row(key == typed(' ') ? Key::enter : key);
    return false;
}

bool MenuModel::use_row(Key key) {
    const MenuRow& row = *page().current();
    if (key == Key::left) {
        if (row.setting && nudge(row.setting->control, -1)) return true;
        if (pages_.size() > 1) pages_.pop_back();
        return false;
    }
    if (key != Key::right && key != Key::enter) return false;
    if (row.opens_page()) {
        pages_.push_back({page().title + " › " + row.label,
                          row.setting ? parts_of(*row.setting) : rows_under(registry_, row.path)});
        return false;
    }
    const Control& control = row.setting->control;
    if (key == Key::right) return nudge(control, 1);
    if (const auto* action = std::get_if<Action>(&control)) {
        outcome_ = action->run();
        if (outcome_) add_line(answers_, outcome_->text);
        return true;
    }
    if (!std::holds_alternative<Number>(control) && nudge(control, 1)) return true;
    entry_ = MenuEntry{MenuEntry::Purpose::value, value_text(*row.setting)};
    return false;
}

bool MenuModel::type(Key key) {
    MenuEntry entry = *std::exchange(entry_, std::nullopt);
    if (key == Key::escape) return false;
    if (key == Key::enter) return submit(entry);
    if (key == Key::backspace) {
        if (!entry.text.empty()) entry.text.resize(utf8::character_start(entry.text, entry.text.size() - 1));
    } else if (key >= typed(' ') && key < Key::up) {
        if (entry.is_offer) entry.text.clear();
        entry.text += static_cast<char>(key);
    }
    entry.is_offer = false;
    entry_ = std::move(entry);
    return false;
}

bool MenuModel::submit(const MenuEntry& entry) {
    const std::string text(trim(entry.text));
    if (text.empty()) return false;
    if (entry.purpose != MenuEntry::Purpose::value) {
        const bool loads = entry.purpose == MenuEntry::Purpose::load;
        file_ = text;
        outcome_ = (loads ? load_settings : save_settings)(registry_, file_);
        return loads && outcome_;
    }
    const auto assign = parse_value(*page().current()->setting, text);
    if (assign)
        (*assign)();
    else
        outcome_ = assign.error();
    return static_cast<bool>(assign);
}

std::string MenuModel::changes() const {
    std::string text = answers_;
    for (std::size_t i = 0; i < first_values_.size(); ++i) {
        const Setting& setting = registry_.settings()[i];
        if (const std::string value = value_text(setting); value != first_values_[i])
            add_line(text, setting.path + " = " + registry_.style().paint(Ink::cyan, value));
    }
    return text;
}

}  // namespace redoubt::console
