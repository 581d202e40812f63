#include <algorithm>
#include <functional>
#include <vector>

#include <fmt/core.h>

#include "cli/package/manuals.hpp"
#include "cli/play_options.hpp"
#include "cli/subcommands.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "sim/bots/bot.hpp"
#include "sim/content/load.hpp"

namespace redoubt::cli {
namespace {

/// One spelling of an option.
struct Flag {
    std::string_view name;
    Option option;
};

std::vector<Option> options_of(const Subcommand& subcommand) {
    std::vector<Option> options = common_options().options;
    for (const OptionGroup& group : subcommand.groups)
        options.insert(options.end(), group.options.begin(), group.options.end());
    options.push_back({"-h,--help", "", "Print the help"});
    return options;
}

std::vector<Flag> flags_of(const Subcommand& subcommand) {
    std::vector<Flag> flags;
    for (const Option& option : options_of(subcommand)) {
        if (option.is_positional()) continue;
        for (const std::string_view name : split(option.names, ',')) flags.push_back({name, option});
    }
    return flags;
}

std::string spaced(const auto& items, const auto& name_of) {
    std::string words;
    for (const auto& item : items)
        words += (words.empty() ? "" : " ") + std::string(std::invoke(name_of, item));
    return words;
}

/// The words that an option takes, besides any files.
std::string words_for(const Option& option) {
    const std::string_view value = option.is_positional() ? option.names : option.value;
    if (option.names == kBot.names) return spaced(bot_kinds(), &BotKind::name);
    if (value == "GAME" || value == "PLAY") return spaced(built_in_games(), std::identity{});
    if (value == "SUITE") return spaced(kBenchSuites, std::identity{}) + " all";
    return value == kRules.value ? std::string(value) : "";
}

std::string positional_words(const Subcommand& subcommand) {
    const std::vector<Option> options = options_of(subcommand);
    const auto first = std::ranges::find_if(options, &Option::is_positional);
    return first == options.end() ? "" : words_for(*first);
}

/// For within the brackets of zsh's `_arguments`.
std::string zsh_escaped(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '[' || c == ']' || c == ':' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string zsh_action(const std::string& words) {
    return words.empty() ? "_files"
                         : fmt::format("{{_alternative 'names:name:({})' 'files:file:_files'}}", words);
}

}  // namespace

std::string bash_completion() {
    std::string cases;
    for (const Subcommand& subcommand : all_subcommands()) {
        const std::vector<Flag> flags = flags_of(subcommand);
        cases += fmt::format("        {})\n            flags='{}' words='{}'\n            case $3 in\n",
                             subcommand.name, spaced(flags, &Flag::name), positional_words(subcommand));
        for (const Flag& flag : flags) {
            if (!flag.option.value.empty())
                cases +=
                    fmt::format("                {}) words='{}' ;;\n", flag.name, words_for(flag.option));
        }
        cases += "            esac\n            ;;\n";
    }
    return fmt::format(R"(_redoubt() {{
    local flags='--help --version' words=
    ((COMP_CWORD > 1)) || words='{}'
    ((COMP_CWORD == 1)) || case ${{COMP_WORDS[1]}} in
{}    esac
    [[ $2 != -* ]] || words=$flags
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
    # With no word left, the shell offers files. A prefix can be of both.
    if ((COMP_CWORD > 1 && ${{#COMPREPLY[@]}})) && [[ $2 != -* && $3 != --bot ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$2")
    fi
}}
complete -o default -F _redoubt redoubt
)",
                       spaced(all_subcommands(), &Subcommand::name), cases);
}

std::string zsh_completion() {
    std::string commands;
    std::string cases;
    for (const Subcommand& subcommand : all_subcommands()) {
        commands +=
            fmt::format("    {}\n", shell_word(fmt::format("{}:{}", subcommand.name, subcommand.summary)));
        cases += fmt::format("    {}) _arguments \\\n", subcommand.name);
        for (const auto& [name, option] : flags_of(subcommand)) {
            const std::string value = option.value.empty() ? ""
                                                           : fmt::format(":{}:{}", zsh_escaped(option.value),
                                                                         zsh_action(words_for(option)));
            cases += fmt::format(
                "        {} \\\n",
                shell_word(fmt::format("{}{}[{}]{}", option.count == Option::Count::any ? "*" : "", name,
                                       zsh_escaped(option.help), value)));
        }
        cases += fmt::format("        {} ;;\n",
                             shell_word("*:argument:" + zsh_action(positional_words(subcommand))));
    }
    return fmt::format(R"(#compdef redoubt
local -a commands=(
{})
if ((CURRENT == 2)); then
    _describe command commands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       commands, cases);
}

std::string fish_completion() {
    std::string text;
    for (const Subcommand& subcommand : all_subcommands()) {
        text += fmt::format("complete -c redoubt -f -n __fish_use_subcommand -a {} -d {}\n", subcommand.name,
                            shell_word(subcommand.summary));
        const std::string within =
            fmt::format("complete -c redoubt -n '__fish_seen_subcommand_from {}'", subcommand.name);
        text += fmt::format("{} -a '{}'\n", within, positional_words(subcommand));
        for (const auto& [name, option] : flags_of(subcommand)) {
            const bool is_long = name.starts_with("--");
            text +=
                fmt::format("{} {} {}{} -d {}\n", within, is_long ? "-l" : "-s", name.substr(is_long ? 2 : 1),
                            option.value.empty() ? "" : fmt::format(" -r -a '{}'", words_for(option)),
                            shell_word(option.help));
        }
    }
    return text;
}

}  // namespace redoubt::cli
