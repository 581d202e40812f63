#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/debug/console/setting.hpp"
#include "core/debug/console/style.hpp"
#include "core/io/result.hpp"

namespace redoubt::console {

inline constexpr std::size_t kMaxLineBytes = 1 << 16;

using Strings = std::vector<std::string>;

/// The words of a line that come between the command and the one being completed.
using Arguments = std::span<const std::string_view>;

/// Offers words for an argument, given the arguments `before` it and the `start` of it that was typed. Words
/// that begin otherwise are dropped for it. One that ends in '.', '/' or '[' gets no space after it.
using Completer = std::function<Strings(Arguments before, std::string_view start)>;

/// Completers for a first argument that is one of some words, and for the name of a file.
Completer one_of(Strings words);
Completer file_names();

struct Command {
    std::string name;     ///< One word or two, as "give coins".
    std::string group;    ///< The heading in `help`.
    std::string usage;    ///< The arguments alone, as "[TICKS]". If it is empty, arguments are refused.
    std::string summary;  ///< One sentence. Further lines appear only in `help NAME`.
    std::function<Result<Reply>(std::string_view arguments)> run;  ///< Gets them trimmed.
    Completer complete{};

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("group", self.group);
        field("usage", self.usage);
        field("summary", self.summary);
    }
};

/// What may replace the end of a line, from the byte `start` on. Sorted.
struct Completion {
    std::size_t start = 0;
    Strings words{};
};

/// A console's commands and settings. `help`, `set`, `get`, `do` and `settings save|load` are built in.
class Registry {
public:
    explicit Registry(Style style = {});
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;

    /// A name or a path may be added once only.
    void add(Command command);
    Setting& add(std::string path, std::string summary, Control control);

    /// Runs a line. One that is blank or starts with '#' does nothing.
    Result<Reply> execute(std::string_view line) const;

    /// Completes the last word of `line`.
    Completion complete(std::string_view line) const;

    /// The words that can follow `before` in the name of a command.
    std::vector<std::string_view> next_words(Arguments before) const;

    /// The error for a line that starts with no command, which names the nearest.
    Diagnostic unknown_command(std::string_view line) const;

    /// The setting at `path`, or an error that names the nearest.
    Result<const Setting*> setting(std::string_view path) const;

    /// In the order in which they were added.
    const std::deque<Command>& commands() const { return commands_; }
    const std::deque<Setting>& settings() const { return settings_; }

    Style style() const { return style_; }

private:
    /// The command that `line` starts with, or null.
    const Command* command_of(std::string_view line) const;

    Style style_;
    std::deque<Command> commands_;
    std::deque<Setting> settings_;
};

/// Adds the commands that every console has.
void add_built_ins(Registry& registry);

/// Lists the settings at or under `path` with their values, and all of them if it is empty.
Result<Reply> list_settings(const Registry& registry, std::string_view path);

/// Writes a line "PATH = VALUE" for each setting that is saved, under a comment that explains it. It replaces
/// no other kind of file.
Result<Reply> save_settings(const Registry& registry, const std::string& path);

/// Sets what such a file names, in its order. A file with an error changes nothing.
Result<Reply> load_settings(const Registry& registry, const std::string& path);

}  // namespace redoubt::console
