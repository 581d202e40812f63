#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace redoubt::console {

inline constexpr std::size_t kHistoryLines = 1000;

/// $XDG_STATE_HOME/PROGRAM/history, by default under ~/.local/state. Empty if there is no home.
std::string history_path(std::string_view program);

/// The newest lines of a history file, oldest first, or none if it cannot be read. A file that has grown to
/// twice as many is cut back to them.
std::vector<std::string> load_history(const std::string& path);

/// Adds a line at once, so that it survives a crash and several consoles can share the file. A file that
/// cannot be written is no error.
void append_history(const std::string& path, std::string_view line);

}  // namespace redoubt::console
