#pragma once

#include <optional>

#include "core/debug/console/registry.hpp"

namespace redoubt::console {

/// Gives the next line without its end, or nothing after Ctrl-D or the end of the input. Ctrl-C starts the
/// line again. All but the last character of the prompt may be painted.
using LineReader = std::function<std::optional<std::string>(std::string_view prompt)>;

/// Reads standard input. On a terminal lines come with editing, history and completion, through libedit. From
/// a pipe or file they are plain, and have no prompt. An empty `history_file` keeps the history in memory.
LineReader line_reader(const Registry& registry, std::string history_file);

/// What Tab adds to `line`: as much as all the words share, and a space after the only one.
std::string completed_part(std::string_view line, const Completion& completion);

/// The words in columns, for a terminal `width` cells wide. Each line has its end.
std::string in_columns(const Completion& completion, int width);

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
