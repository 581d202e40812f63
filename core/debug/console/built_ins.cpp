#include <algorithm>
#include <filesystem>
#include <vector>

#include <fmt/format.h>

#include "core/debug/console/registry.hpp"
#include "core/io/file.hpp"
#include "core/io/source.hpp"
#include "core/io/text.hpp"

namespace redoubt::console {
namespace {

constexpr std::size_t kMaxFileBytes = 1 << 20;

constexpr std::string_view kHeading = "# Settings for the console's 'settings load'. Any may be left out.\n";

struct Assignment {
    const Setting* setting;
    std::string_view name;  ///< As it stands in the source.
    std::function<void()> apply;
};

Diagnostic placed(Diagnostic error, const Source& source, std::string_view part) {
    error.where = source.position(part);
    return error;
}

/// Reads "PATH = VALUE # comment", where a colon or a space may stand for the sign.
Result<Assignment> read_assignment(const Registry& registry, const Source& source, std::string_view line) {
    const std::string_view name = line.substr(0, std::min(find_space(line), line.find_first_of("=:")));
    std::string_view value = trim(line.substr(name.size()));
    if (value.starts_with('=') || value.starts_with(':')) value = trim(value.substr(1));
    // A colour starts with the same mark as a comment, perhaps within quotes.
    value = trim(value.substr(0, value.find('#', 2)));

    const Result<const Setting*> setting = registry.setting(name);
    if (!setting) return placed(setting.error(), source, name);
    Result<std::function<void()>> apply = parse_value(**setting, value);
    if (!apply) return placed(apply.error(), source, value);
    return Assignment{*setting, name, *std::move(apply)};
}

/// Whether saving there loses nothing but settings. A replay, a script or a game's file must stay as it is.
bool is_replaceable(const Registry& registry, const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return true;
    const Result<Source> source = Source::read(path, kMaxFileBytes);
    if (!source) return false;
    if (source->text().starts_with(kHeading)) return true;
    return std::ranges::all_of(split(source->text(), '\n'), [&](std::string_view line) {
        return trim(line).empty() || trim(line).starts_with('#') ||
               read_assignment(registry, *source, trim(line));
    });
}

Reply summary(std::string_view done, std::int64_t count, std::string_view direction,
              const std::string& path) {
    return reply(fmt::format("{} {} {} {}", done, counted(count, "setting"), direction, printable(path)),
                 Member{"file", path}, Member{"count", count});
}

/// A longer synopsis puts its summary on the next line.
constexpr std::size_t kSynopsisWidth = 22;

using Commands = std::vector<Command>;

/// Whether `name` is `start`, or goes on from it with `separator`.
bool is_under(std::string_view name, std::string_view start, char separator) {
    return start.empty() || name == start || (name.starts_with(start) && name[start.size()] == separator);
}

std::string synopsis(const Command& command, Style style) {
    return style.paint(Ink::cyan, command.name) + (command.usage.empty() ? "" : ' ' + command.usage);
}

std::string overview(const Commands& commands, Style style) {
    std::vector<std::string_view> groups;
    for (const Command& command : commands)
        if (std::ranges::count(groups, command.group) == 0) groups.emplace_back(command.group);
    // The two groups of the built-in commands were added first, and matter least.
    std::ranges::rotate(groups, groups.begin() + 2);

    std::string text;
    for (const std::string_view group : groups) {
        add_line(text, style.paint(Ink::bold, group));
        for (const Command& command : commands) {
            if (command.group != group) continue;
            const std::size_t width = synopsis(command, {}).size();
            const std::string gap = width <= kSynopsisWidth ? std::string(kSynopsisWidth - width, ' ')
                                                            : '\n' + std::string(kSynopsisWidth + 2, ' ');
            text +=
                fmt::format("\n  {}{}  {}", synopsis(command, style), gap, split(command.summary, '\n')[0]);
        }
    }
    return text;
}

std::string details(const Commands& commands, Style style) {
    std::string text;
    for (const Command& command : commands) {
        add_line(text, synopsis(command, style));
        for (const std::string_view line : split(command.summary, '\n')) text += fmt::format("\n  {}", line);
    }
    return text;
}

Reply explain(const Setting& setting, Style style) {
    const std::string takes = accepted_values(setting);
    const std::string use = setting.is_action()
                                ? fmt::format("'do {}' runs it.", setting.path)
                                : fmt::format("It takes {}. Its value is {}.", takes, value_text(setting));
    return reply(fmt::format("{}\n  {}\n  {}", style.paint(Ink::cyan, setting.path), setting.summary, use),
                 Member{"path", setting.path}, Member{"summary", setting.summary}, Member{"takes", takes},
                 Member{"value", value_json(setting)});
}

/// Lists every command, or explains the commands or settings that `topic` names.
Result<Reply> help(const Registry& registry, std::string_view topic) {
    const std::string name = to_lower(join(split_words(topic), " "));
    Commands commands;
    for (const Command& command : registry.commands())
        if (is_under(command.name, name, ' ')) commands.push_back(command);
    if (commands.empty()) {
        if (const auto setting = registry.setting(name)) return explain(**setting, registry.style());
        const Result<Reply> listed = list_settings(registry, name);
        return listed || name.find('.') != std::string::npos ? listed : registry.unknown_command(name);
    }
    return reply((name.empty() ? overview : details)(commands, registry.style()),
                 Member{"commands", commands});
}

Reply show_setting(const Registry& registry, const Setting& setting) {
    return reply(setting.path + " = " + registry.style().paint(Ink::cyan, value_text(setting)),
                 Member{"path", setting.path}, Member{"value", value_json(setting)});
}

Result<Reply> set(const Registry& registry, std::string_view arguments) {
    const std::string_view path = arguments.substr(0, std::min(find_space(arguments), arguments.find('=')));
    if (path.empty()) return usage_error("expected 'set PATH VALUE'");
    std::string_view value = trim(arguments.substr(path.size()));
    if (value.starts_with('=')) value = trim(value.substr(1));
    REDOUBT_TRY_ASSIGN(const Setting* setting, registry.setting(path));
    REDOUBT_TRY_ASSIGN(const auto assign, parse_value(*setting, value));
    assign();
    return show_setting(registry, *setting);
}

Result<Reply> get(const Registry& registry, std::string_view path) {
    const Result<const Setting*> setting = registry.setting(path);
    if (setting && !(*setting)->is_action()) return show_setting(registry, **setting);
    return list_settings(registry, path);
}

Result<Reply> perform(const Registry& registry, std::string_view path) {
    if (path.empty()) return usage_error("expected 'do PATH'");
    REDOUBT_TRY_ASSIGN(const Setting* setting, registry.setting(path));
    if (const auto* action = std::get_if<Action>(&setting->control)) return action->run();
    return Diagnostic{"usage", fmt::format("{0} is not an action; try 'set {0} VALUE'", setting->path)};
}

/// The paths of the actions or of the other settings, each up to the first dot after `start`.
Strings paths(const Registry& registry, std::string_view start, bool of_actions) {
    Strings words;
    for (const Setting& setting : registry.settings()) {
        if (setting.is_action() != of_actions) continue;
        const std::size_t dot = setting.path.find('.', start.size());
        words.push_back(dot == std::string::npos ? setting.path : setting.path.substr(0, dot + 1));
    }
    return words;
}

Strings values(const Registry& registry, std::string_view path) {
    const Result<const Setting*> setting = registry.setting(path);
    if (!setting || (*setting)->is_action()) return {};
    if (std::holds_alternative<Toggle>((*setting)->control)) return {"on", "off"};
    if (const auto* choice = std::get_if<Choice>(&(*setting)->control)) return choice->options;
    return {value_text(**setting)};
}

Strings topics(const Registry& registry, Arguments before, std::string_view start) {
    // Commands alone make a long enough list, so settings wait for a first letter.
    Strings words = before.empty() && !start.empty() ? paths(registry, start, false) : Strings{};
    for (const std::string_view word : registry.next_words(before)) words.emplace_back(word);
    return words;
}

}  // namespace

Result<Reply> save_settings(const Registry& registry, const std::string& path) {
    if (!is_replaceable(registry, path))
        return Diagnostic{"output-exists",
                          "this is not a settings file, so it was not overwritten; give another name",
                          {path}};
    std::string text(kHeading);
    std::int64_t count = 0;
    for (const Setting& setting : registry.settings()) {
        if (setting.is_action() || !setting.saved) continue;
        text += fmt::format("\n# {} ({})\n{} = {}\n", setting.summary, accepted_values(setting), setting.path,
                            value_text(setting));
        ++count;
    }
    REDOUBT_TRY(write_file(path, text));
    return summary("saved", count, "to", path);
}

Result<Reply> load_settings(const Registry& registry, const std::string& path) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMaxFileBytes));
    std::vector<Assignment> assignments;
    for (std::size_t index = 0; index < source.line_count(); ++index) {
        const std::string_view line = trim(source.line(index));
        if (line.empty() || line.starts_with('#')) continue;
        REDOUBT_TRY_ASSIGN(Assignment next, read_assignment(registry, source, line));
        const auto earlier = std::ranges::find(assignments, next.setting, &Assignment::setting);
        if (earlier != assignments.end())
            return Diagnostic{"repeated-setting",
                              fmt::format("{} is already set on line {}; remove one of the two",
                                          next.setting->path, source.position(earlier->name).line),
                              source.position(next.name)};
        assignments.push_back(std::move(next));
    }
    for (const Assignment& assignment : assignments) assignment.apply();
    return summary("loaded", std::ssize(assignments), "from", path);
}

Result<Reply> list_settings(const Registry& registry, std::string_view path) {
    const std::string start = to_lower(path.substr(0, path.size() - (path.ends_with('.') ? 1 : 0)));
    std::vector<const Setting*> settings;
    std::size_t path_width = 0;
    std::size_t value_width = 0;
    const auto shown = [](const Setting& setting) {
        return setting.is_action() ? "(action)" : value_text(setting);
    };
    for (const Setting& setting : registry.settings()) {
        if (!is_under(setting.path, start, '.')) continue;
        settings.push_back(&setting);
        path_width = std::max(path_width, setting.path.size());
        value_width = std::max(value_width, shown(setting).size());
    }
    if (settings.empty() && !start.empty()) return registry.setting(path).error();

    const Style style = registry.style();
    std::string text;
    std::vector<std::pair<std::string, JsonText>> values;
    for (const Setting* setting : settings) {
        add_line(text, fmt::format("{:{}}  {}  {}", setting->path, path_width,
                                   style.paint(Ink::cyan, fmt::format("{:{}}", shown(*setting), value_width)),
                                   style.paint(Ink::dim, setting->summary)));
        values.emplace_back(setting->path, value_json(*setting));
    }
    return reply(text, Member{"settings", values});
}

void add_built_ins(Registry& registry) {
    const auto with_registry = [&](auto function) { return std::bind_front(function, std::cref(registry)); };
    const auto with_file = [&](auto function) {
        return [&registry, function](std::string_view file) -> Result<Reply> {
            if (unquoted(file).empty()) return Diagnostic{"usage", "expected the name of a file"};
            return function(registry, std::string(unquoted(file)));
        };
    };
    const auto first_path = [&](bool of_actions) {
        return [&registry, of_actions](Arguments before, std::string_view start) {
            return before.empty() ? paths(registry, start, of_actions) : Strings{};
        };
    };
    const auto path_and_value = [&registry, path = first_path(false)](Arguments before,
                                                                      std::string_view start) {
        return before.size() == 1 ? values(registry, before[0]) : path(before, start);
    };

    registry.add({"get", "Settings", "[PATH]", "Show one setting, a group of them, or all",
                  with_registry(get), first_path(false)});
    registry.add({"set", "Settings", "PATH VALUE", "Change a setting", with_registry(set), path_and_value});
    registry.add({"do", "Settings", "PATH", "Run an action that 'get' lists", with_registry(perform),
                  first_path(true)});
    registry.add({"settings save", "Settings", "FILE", "Write the settings to a text file",
                  with_file(save_settings), file_names()});
    registry.add({"settings load", "Settings", "FILE", "Read settings from a file", with_file(load_settings),
                  file_names()});
    registry.add({"help", "Console", "[NAME]", "List the commands, or explain a command or setting",
                  with_registry(help), with_registry(topics)});
}

}  // namespace redoubt::console
