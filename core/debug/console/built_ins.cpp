#include "core/debug/console/built_ins.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/debug/console/settings_file.hpp"
#include "core/io/text.hpp"

namespace redoubt::console {
namespace {

using Words = std::vector<std::string>;

Diagnostic missing(std::string_view usage) { return {"usage", fmt::format("expected '{}'", usage)}; }

Reply show_setting(const Registry& registry, const Setting& setting) {
    return reply(setting.path + " = " + registry.style().paint(Ink::cyan, value_text(setting)),
                 Member{"path", setting.path}, Member{"value", value_json(setting)});
}

Result<Reply> set(const Registry& registry, std::string_view arguments) {
    const std::string_view path = arguments.substr(0, std::min(find_space(arguments), arguments.find('=')));
    if (path.empty()) return missing("set PATH VALUE");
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
    if (path.empty()) return missing("do PATH");
    REDOUBT_TRY_ASSIGN(const Setting* setting, registry.setting(path));
    if (const auto* action = std::get_if<Action>(&setting->control)) return action->run();
    return Diagnostic{"usage", fmt::format("{0} is no action; 'set {0} VALUE' changes it", setting->path)};
}

/// The paths of the actions or of the other settings, each up to the first dot after `start`.
Words paths(const Registry& registry, std::string_view start, bool of_actions) {
    Words words;
    for (const Setting& setting : registry.settings()) {
        if (setting.is_action() != of_actions) continue;
        const std::size_t dot = setting.path.find('.', start.size());
        words.push_back(dot == std::string::npos ? setting.path : setting.path.substr(0, dot + 1));
    }
    return words;
}

Words values(const Registry& registry, std::string_view path) {
    const Result<const Setting*> setting = registry.setting(path);
    if (!setting || (*setting)->is_action()) return {};
    if (std::holds_alternative<Toggle>((*setting)->control)) return {"on", "off"};
    if (const auto* choice = std::get_if<Choice>(&(*setting)->control)) return choice->options;
    return {value_text(**setting)};
}

Words topics(const Registry& registry, Arguments before, std::string_view start) {
    // Commands alone make a long enough list, so settings wait for a first letter.
    Words words = before.empty() && !start.empty() ? paths(registry, start, false) : Words{};
    for (const Command& command : registry.commands()) {
        const std::vector<std::string_view> name = split_words(command.name);
        if (before.size() < name.size() && std::equal(before.begin(), before.end(), name.begin()))
            words.emplace_back(name[before.size()]);
    }
    return words;
}

}  // namespace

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
            return before.empty() ? paths(registry, start, of_actions) : Words{};
        };
    };
    const auto path_and_value = [&registry, path = first_path(false)](Arguments before,
                                                                      std::string_view start) {
        return before.size() == 1 ? values(registry, before[0]) : path(before, start);
    };

    registry.add({"get", "Settings", "[PATH]", "Show a setting, those under a path, or all",
                  with_registry(get), first_path(false)});
    registry.add({"set", "Settings", "PATH VALUE", "Change a setting", with_registry(set), path_and_value});
    registry.add(
        {"do", "Settings", "PATH", "Run an action of the menu", with_registry(perform), first_path(true)});
    registry.add({"settings save", "Settings", "FILE", "Write the settings to a text file",
                  with_file(save_settings), file_names()});
    registry.add({"settings load", "Settings", "FILE", "Read settings from such a file",
                  with_file(load_settings), file_names()});
    registry.add({"help", "Console", "[NAME]", "List the commands, or explain a command or setting",
                  with_registry(help), with_registry(topics)});
}

}  // namespace redoubt::console
