#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/debug/console/history.hpp"
#include "core/debug/console/registry.hpp"
#include "core/debug/console/terminal.hpp"

namespace redoubt::console {

/// Reads standard input by lines. On a terminal they come with editing, history and completion, through
/// libedit. From a pipe or file they are plain, and have no prompt.
class LineEditor {
public:
    /// An empty `history_file`, or one that cannot be written, keeps the history in memory.
    LineEditor(const Registry& registry, std::string history_file);
    LineEditor(const LineEditor&) = delete;
    LineEditor& operator=(const LineEditor&) = delete;
    ~LineEditor();

    /// The next line without its end, or nothing after Ctrl-D or the end of the input. Ctrl-C starts the line
    /// again. The prompt may be painted.
    std::optional<std::string> read(std::string_view prompt);

private:
    class Editing;
    std::unique_ptr<Editing> editing_;
};

}  // namespace redoubt::console
