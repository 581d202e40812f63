#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/gfx/rect.hpp"

namespace redoubt::console {

/// Whether standard input and output are both a terminal.
bool is_interactive();

/// The columns and rows of a file descriptor, by default standard output, or 80 by 24 if that is no terminal.
Size terminal_size(int descriptor = 1);

/// Writes to standard output at once.
void show(std::string_view text);

/// What a wait at the terminal ended with.
struct Input {
    enum class Kind : std::uint8_t {
        byte,
        nothing,    ///< The time ran out.
        interrupt,  ///< Ctrl-C.
        redraw,     ///< The window has a new size, or the process is back from Ctrl-Z.
        end,
    };

    Kind kind;
    char byte = 0;
};

/// While it lives, Ctrl-C does not end the process, and a terminal hands over each key at once and unechoed.
/// Its modes come back at the end of the scope, and before a signal ends or suspends the process.
class RawTerminal {
public:
    static constexpr std::chrono::milliseconds kForever{-1};
    /// The bytes of one key come closer together than this, which tells Esc from an arrow.
    static constexpr std::chrono::milliseconds kKeyGap{50};

    /// `enter` and `leave` are escape sequences to write at either end.
    explicit RawTerminal(std::string enter = {}, std::string leave = {});
    ~RawTerminal();

    /// Takes one byte, and never more, so that what is typed ahead stays for whoever reads next.
    Input read(std::chrono::milliseconds patience = kForever);

    /// Waits as `read` does, but leaves the byte. Without `for_bytes` it waits for signals alone.
    Input::Kind wait(std::chrono::milliseconds patience, bool for_bytes = true);

    /// The number of bytes that wait to be read from the terminal.
    int unread() const;

    /// What the signal handlers need.
    struct State;

private:
    std::unique_ptr<State> state_;
};

/// Lets a long command notice that it should stop. While it lives, Ctrl-C does not end the process.
class KeyWatch {
public:
    /// Whether Ctrl-C, or on a terminal any key, has been pressed, after waiting up to `patience` for it. The
    /// key is left for the next prompt. Lines that were typed ahead of the command do not count.
    bool pressed(std::chrono::milliseconds patience = {});

private:
    RawTerminal terminal_;
    bool has_keys_ = is_interactive();
    int typed_ahead_ = terminal_.unread();
    bool pressed_ = false;
};

}  // namespace redoubt::console
