#pragma once

#include <cstdint>
#include <optional>

#include "core/debug/console/registry.hpp"
#include "core/gfx/rect.hpp"

namespace redoubt::console {

/// A key that types nothing has a name here. Any other is its own byte.
enum class Key : std::int16_t {
    enter = '\n',
    escape = 0x1b,
    backspace = 0x7f,
    up = 0x100,
    down = 0x101,
    left = 0x102,
    right = 0x103,
    home = 0x104,
    end = 0x105,
    page_up = 0x106,
    page_down = 0x107,
    unknown = 0x108,
};

constexpr Key typed(char byte) { return static_cast<Key>(static_cast<unsigned char>(byte)); }

/// A setting, or else a submenu.
struct MenuRow {
    std::string label;
    std::string path;  ///< Empty within a colour or a vector.
    std::optional<Setting> setting{};

    /// Whether it opens a page: a submenu, or the parts of a colour or a vector.
    bool opens_page() const;
};

struct MenuPage {
    std::string title;
    std::vector<MenuRow> rows{};
    int cursor = 0;

    /// The row under the cursor, or null if there are none.
    const MenuRow* current() const {
        return rows.empty() ? nullptr : &rows[static_cast<std::size_t>(cursor)];
    }
};

/// A line that is being typed at the foot of the menu.
struct MenuEntry {
    enum class Purpose : std::uint8_t { value, save, load };

    Purpose purpose;
    std::string text;
    bool is_offer = true;  ///< The first letter typed replaces the text.
};

/// The menu without its terminal: keys go in, and `menu_lines` gives what is to be seen.
class MenuModel {
public:
    explicit MenuModel(const Registry& registry);

    /// Returns whether a setting was set or an action was run.
    bool press(Key key);

    bool is_open() const { return is_open_; }
    const MenuPage& page() const { return pages_.back(); }
    const std::optional<MenuEntry>& entry() const { return entry_; }

    /// What came of the last key, if it has anything to say.
    const Result<Reply>& outcome() const { return outcome_; }

    /// The answers of the actions that were run, and each setting that is not as it was, in lines.
    std::string changes() const;

private:
    bool use_row(Key key);
    bool type(Key key);
    bool submit(const MenuEntry& entry);

    const Registry& registry_;
    std::vector<std::string> first_values_;
    std::vector<MenuPage> pages_;
    std::optional<MenuEntry> entry_;
    Result<Reply> outcome_ = Reply{};
    std::string answers_;
    std::string file_ = "console.settings";
    bool is_open_ = true;
};

/// The screen, in `cells.height` lines that are no wider than it. The rows scroll with the cursor.
std::vector<std::string> menu_lines(const MenuModel& menu, Size cells, Style style);

/// The part of that screen which the menu leaves free. It may be empty.
Rect free_cells(Size cells);

/// Lines to show beside the menu, in at most so many cells: a picture of what the settings do.
using Preview = std::function<std::string(Size cells)>;

/// Lets the user walk the settings with the arrow keys until they leave. The reply lists what changed.
/// Without a terminal it lists the whole tree instead.
Reply run_menu(const Registry& registry, const Preview& preview);

}  // namespace redoubt::console
