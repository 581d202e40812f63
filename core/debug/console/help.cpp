#include <algorithm>

#include <fmt/format.h>

#include "core/debug/console/built_ins.hpp"
#include "core/io/text.hpp"

namespace redoubt::console {
namespace {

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
        if (std::ranges::find(groups, command.group) == groups.end()) groups.emplace_back(command.group);
    // The two groups of the built-in commands were added first, and matter least.
    std::ranges::rotate(groups, groups.begin() + 2);

    std::string text;
    for (const std::string_view group : groups) {
        text += style.paint(Ink::bold, group) + '\n';
        for (const Command& command : commands) {
            if (command.group != group) continue;
            const std::size_t width = synopsis(command, {}).size();
            const std::string gap = width <= kSynopsisWidth ? std::string(kSynopsisWidth - width, ' ')
                                                            : '\n' + std::string(kSynopsisWidth + 2, ' ');
            text +=
                fmt::format("  {}{}  {}\n", synopsis(command, style), gap, split(command.summary, '\n')[0]);
        }
    }
    return text;
}

std::string details(const Commands& commands, Style style) {
    std::string text;
    for (const Command& command : commands) {
        text += synopsis(command, style) + '\n';
        for (const std::string_view line : split(command.summary, '\n')) text += fmt::format("  {}\n", line);
    }
    return text;
}

Reply explain(const Setting& setting, Style style) {
    const std::string takes = accepted_values(setting);
    const std::string use = setting.is_action()
                                ? fmt::format("'do {}' runs it.", setting.path)
                                : fmt::format("It takes {}, and is {}.", takes, value_text(setting));
    return reply(fmt::format("{}\n  {}\n  {}", style.paint(Ink::cyan, setting.path), setting.summary, use),
                 Member{"path", setting.path}, Member{"summary", setting.summary}, Member{"takes", takes},
                 Member{"value", value_json(setting)});
}

}  // namespace

Result<Reply> help(const Registry& registry, std::string_view topic) {
    std::string name;
    for (const std::string_view word : split_words(topic)) name += (name.empty() ? "" : " ") + to_lower(word);
    Commands commands;
    for (const Command& command : registry.commands())
        if (is_under(command.name, name, ' ')) commands.push_back(command);
    if (commands.empty()) {
        if (const auto setting = registry.setting(name)) return explain(**setting, registry.style());
        const Result<Reply> listed = list_settings(registry, name);
        return listed || name.find('.') != std::string::npos ? listed : registry.unknown_command(name);
    }
    std::string text = (name.empty() ? overview : details)(commands, registry.style());
    text.pop_back();
    return reply(text, Member{"commands", commands});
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
        text += fmt::format("{}{:{}}  {}  {}", text.empty() ? "" : "\n", setting->path, path_width,
                            style.paint(Ink::cyan, fmt::format("{:{}}", shown(*setting), value_width)),
                            style.paint(Ink::dim, setting->summary));
        values.emplace_back(setting->path, value_json(*setting));
    }
    return reply(text, Member{"settings", values});
}

}  // namespace redoubt::console
