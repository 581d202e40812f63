#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "cli/package/manuals.hpp"
#include "cli/play_options.hpp"
#include "cli/subcommand.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "sim/tools/bench/bench.hpp"
#include "sim/tools/new/new.hpp"
#include "sim/village/bots/bots.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/overlay/overlays.hpp"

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

/// The words that an option takes, besides any files.
std::string words_for(const Option& option) {
    const std::string_view value = option.is_positional() ? option.names : option.value;
    if (option.names == kBot.names) return join(village_bots(), " ", &BotType::name);
    if (value == "GAME" || value == "PLAY") return join(built_in_games(), " ");
    if (value == "LANGUAGE") return join(starter_languages(), " ");
    if (value == "SUITE") return join(measure::kBenchSuites, " ") + " all";
    if (option.names == "--overlay") return join(overlay_names(), " ") + " all";
    // A value in lower case stands for itself, as in `--rules current`.
    return value == to_lower(value) ? std::string(value) : "";
}

bool takes_files(const Option& option) {
    constexpr auto kPaths =
        std::to_array<std::string_view>({"COMMAND", "DIR", "EXE", "FILE", "GAME", "PLAY"});
    if (option.is_positional()) return option.names != "SUITE";
    return std::ranges::find(kPaths, option.value) != kPaths.end();
}

/// Whether its value is several words between commas.
bool takes_list(const Option& option) { return option.value == "LIST" || option.value.ends_with(",..."); }

/// The first argument, which tells what the others are too.
Option argument_of(const Subcommand& subcommand) {
    const std::vector<Option> options = options_of(subcommand);
    const auto first = std::ranges::find_if(options, &Option::is_positional);
    REDOUBT_ASSERT(first != options.end());
    return *first;
}

std::string bash_choices(const Option& option) {
    return fmt::format("words='{}' files={}", words_for(option), takes_files(option));
}

/// For within the brackets of zsh's `_arguments`.
std::string zsh_escaped(std::string_view text) {
    std::string escaped(text);
    for (const std::string_view mark : {"\\", "[", "]", ":"})
        escaped = replace_all(escaped, mark, fmt::format("\\{}", mark));
    return escaped;
}

std::string zsh_action(const Option& option) {
    const std::string words = words_for(option);
    if (words.empty()) return takes_files(option) ? "_files" : " ";
    if (takes_list(option)) return "_values -s , word " + words;
    return takes_files(option) ? fmt::format("{{compadd {}; _files}}", words) : fmt::format("({})", words);
}

std::string fish_choices(const Option& option) {
    const std::string words = words_for(option);
    if (takes_list(option) && !words.empty()) return fmt::format("-f -a '(__fish_append , {})'", words);
    return fmt::format("{}-a '{}'", takes_files(option) ? "" : "-f ", words);
}

}  // namespace

std::string bash_completion() {
    std::string cases;
    for (const Subcommand& subcommand : all_subcommands()) {
        const std::vector<Flag> flags = flags_of(subcommand);
        cases += fmt::format("        {})\n            flags='{}' {}\n            case $previous in\n",
                             subcommand.name, join(flags, " ", &Flag::name),
                             bash_choices(argument_of(subcommand)));
        for (const Flag& flag : flags) {
            if (!flag.option.value.empty())
                cases += fmt::format("                {}) {} ;;\n", flag.name, bash_choices(flag.option));
        }
        cases += "            esac\n            ;;\n";
    }
    return fmt::format(R"(_redoubt() {{
    local flags='--help --version' words= files=false previous=$3
    [[ $3 != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD > 1)) || words='{}'
    ((COMP_CWORD == 1)) || case ${{COMP_WORDS[1]}} in
{}    esac
    [[ $2 != -* ]] || words=$flags
    local last=${{2##*,}} # Of a list.
    mapfile -t COMPREPLY < <(compgen -P "${{2%"$last"}}" -W "$words" -- "$last")
    $files || compopt +o default 2>/dev/null
    # With no word left, the shell offers files. A prefix can be of both.
    if $files && ((${{#COMPREPLY[@]}})) && [[ $2 != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$2")
    fi
}}
complete -o default -F _redoubt redoubt
)",
                       join(all_subcommands(), " ", &Subcommand::name), cases);
}

std::string zsh_completion() {
    std::string commands;
    std::string cases;
    for (const Subcommand& subcommand : all_subcommands()) {
        commands +=
            fmt::format("    {}\n", shell_word(fmt::format("{}:{}", subcommand.name, subcommand.summary)));
        cases += fmt::format("    {}) _arguments \\\n", subcommand.name);
        for (const auto& [name, option] : flags_of(subcommand)) {
            const std::string value =
                option.value.empty() ? ""
                                     : fmt::format(":{}:{}", zsh_escaped(option.value), zsh_action(option));
            cases += fmt::format(
                "        {} \\\n",
                shell_word(fmt::format("{}{}{}[{}]{}", option.count == Option::Count::any ? "*" : "", name,
                                       name.starts_with("--") && !value.empty() ? "=" : "",
                                       zsh_escaped(option.help), value)));
        }
        cases +=
            fmt::format("        {} ;;\n", shell_word("*:argument:" + zsh_action(argument_of(subcommand))));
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
        text += fmt::format("{} {}\n", within, fish_choices(argument_of(subcommand)));
        for (const auto& [name, option] : flags_of(subcommand)) {
            const bool is_long = name.starts_with("--");
            text += fmt::format(
                "{} {} {}{} -d {}\n", within, is_long ? "-l" : "-s", name.substr(is_long ? 2 : 1),
                option.value.empty() ? "" : " -r " + fish_choices(option), shell_word(option.help));
        }
    }
    return text;
}

}  // namespace redoubt::cli
