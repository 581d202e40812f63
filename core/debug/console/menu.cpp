#include "core/debug/console/menu.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/debug/console/terminal.hpp"
#include "core/io/text.hpp"

namespace redoubt::console {
namespace {

// The alternate screen, with no cursor and no wrapping.
constexpr const char* kEnterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr const char* kLeaveScreen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr Size kSmallestPreview{20, 5};

/// What follows Esc and '[' or 'O' for each key.
constexpr std::array<std::pair<std::string_view, Key>, 12> kSequences = {{
    {"A", Key::up},
    {"B", Key::down},
    {"C", Key::right},
    {"D", Key::left},
    {"H", Key::home},
    {"1~", Key::home},
    {"7~", Key::home},
    {"F", Key::end},
    {"4~", Key::end},
    {"8~", Key::end},
    {"5~", Key::page_up},
    {"6~", Key::page_down},
}};

Key key_of(char byte) {
    if (byte == '\r') return Key::enter;
    return byte == '\b' ? Key::backspace : typed(byte);
}

Key read_sequence(RawTerminal& terminal) {
    std::string sequence;
    // Digits and semicolons come before the letter or tilde that ends it.
    while (sequence.empty() || sequence.back() < '@') {
        const Input input = terminal.read(RawTerminal::kKeyGap);
        if (input.kind != Input::Kind::byte) return Key::unknown;
        sequence += input.byte;
    }
    for (const auto& [text, key] : kSequences)
        if (text == sequence) return key;
    return Key::unknown;
}

/// The keys that start with `byte`: one, unless others follow hard on Esc.
std::vector<Key> read_keys(RawTerminal& terminal, char byte) {
    std::vector<Key> keys = {key_of(byte)};
    while (keys.back() == Key::escape) {
        const Input next = terminal.read(RawTerminal::kKeyGap);
        if (next.kind != Input::Kind::byte) break;
        if (next.byte == '[' || next.byte == 'O')
            keys.back() = read_sequence(terminal);
        else
            keys.push_back(key_of(next.byte));
    }
    return keys;
}

/// Overwrites the screen line by line, since clearing it first would flicker.
std::string frame(const std::vector<std::string>& lines, Spot corner, std::string_view picture) {
    const std::vector<std::string_view> beside = split(picture, '\n');
    std::string text;
    for (int y = 0; y < std::ssize(lines); ++y) {
        text += fmt::format("\x1b[{};1H\x1b[K{}", y + 1, lines[static_cast<std::size_t>(y)]);
        if (!picture.empty() && y >= corner.y && y - corner.y < std::ssize(beside))
            text += fmt::format("\x1b[{}G{}", corner.x + 1, beside[static_cast<std::size_t>(y - corner.y)]);
    }
    return text;
}

}  // namespace

Reply run_menu(const Registry& registry, const Preview& preview) {
    if (!is_interactive()) return *list_settings(registry, "");
    constexpr char kEndOfInput = 4;
    MenuModel menu(registry);
    RawTerminal terminal(kEnterScreen, kLeaveScreen);
    std::optional<std::string> picture;
    while (menu.is_open()) {
        // A held key must not queue up behind the frames of a slow terminal.
        if (terminal.unread() == 0) {
            const Size cells = terminal_size();
            const Rect room = free_cells(cells);
            const bool fits =
                room.width() >= kSmallestPreview.width && room.height() >= kSmallestPreview.height;
            if (!picture) picture = fits ? preview(room.size()) : "";
            show(frame(menu_lines(menu, cells, registry.style()), room.corner(), *picture));
        }
        const Input input = terminal.read();
        if (input.kind == Input::Kind::redraw) {
            picture.reset();
            continue;
        }
        if (input.kind != Input::Kind::byte || input.byte == kEndOfInput) break;
        for (const Key key : read_keys(terminal, input.byte))
            if (menu.is_open() && menu.press(key)) picture.reset();
    }
    return {menu.changes(), list_settings(registry, "")->members};
}

}  // namespace redoubt::console
