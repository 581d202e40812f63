#include "cli/parser.hpp"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "cli/help.hpp"
#include "core/debug/build.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

using Count = Option::Count;

std::string overview(std::span<const Subcommand> subcommands) {
    std::string text =
        "Redoubt plays, records, replays and draws tower-defense games, the same on every machine.\n\n"
        "Usage: redoubt COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Subcommand& subcommand : subcommands)
        text += fmt::format("  {:<10}{}\n", subcommand.name, subcommand.summary);
    return text +
           "\nSee 'redoubt COMMAND --help' for a command's options, and 'redoubt --version' for this "
           "build.\n\n"
           "Example:\n  redoubt run meadow --bot greedy --record win.replay\n  redoubt shot win.replay --at "
           "1:10 -o win.png\n";
}

// Every value stays text, because CLI11's own conversions read 010 as 8 and wrap -1 around.
CLI::Option* declare(CLI::App& app, const Option& option, std::string_view group) {
    const std::string names(option.names);
    const std::string help(option.help);
    if (!option.is_positional() && option.value.empty())
        return app.add_flag(names, help)->disable_flag_override()->group(std::string(group));

    CLI::Option* declared =
        app.add_option(names, CLI::callback_t(), help)->type_name(std::string(option.value));
    declared->required(option.count == Count::required || option.count == Count::at_least_one);
    if (!option.is_positional()) declared->group(std::string(group));
    if (option.count == Count::any || option.count == Count::at_least_one) {
        declared->take_all();
        if (option.is_positional()) declared->expected(1, -1)->allow_extra_args();
    }
    return declared;
}

Diagnostic unexpected(const std::string& word, const Subcommand& subcommand,
                      const std::vector<Option>& options) {
    for (const auto& [flag, instead] : subcommand.advice) {
        if (word.substr(0, word.find('=')) == flag)
            return usage_error(fmt::format("{} does not take {}; {}", subcommand.name, flag, instead));
    }
    std::vector<std::string_view> flags;
    for (const Option& option : options) {
        if (!option.is_positional()) flags.push_back(option.name());
    }
    const std::optional<std::string_view> meant =
        word.starts_with('-') ? nearest(word.substr(0, word.find('=')), flags) : std::nullopt;
    const std::string hint = meant ? fmt::format("did you mean '{}'?", *meant)
                                   : fmt::format("see 'redoubt {} --help'", subcommand.name);
    return usage_error(fmt::format("{} does not take {}; {}", subcommand.name, quote(word), hint));
}

Result<CommandLine> parse_options(std::vector<std::string> words, const Subcommand& subcommand,
                                  const OptionGroup& common) {
    CLI::App app;
    app.allow_extras();
    std::vector<OptionGroup> groups = subcommand.groups;
    groups.push_back(common);
    std::vector<Option> options;
    std::vector<const CLI::Option*> declared;
    for (const OptionGroup& group : groups) {
        for (const Option& option : group.options) {
            options.push_back(option);
            declared.push_back(declare(app, option, group.title));
        }
    }

    std::ranges::reverse(words);
    try {
        app.parse(words);
    } catch (const CLI::CallForHelp&) {
        return CommandLine{.text = help_text(subcommand, groups)};
    } catch (const CLI::Error& error) {
        for (std::size_t i = 0; i < options.size(); ++i) {
            if (options[i].count == Count::optional && !options[i].value.empty() && declared[i]->count() > 1)
                return usage_error(fmt::format("{} can be given only once", options[i].name()));
        }
        if (app.remaining_size() == 0)
            return usage_error(
                fmt::format("{}; see 'redoubt {} --help'", printable(error.what()), subcommand.name));
    }
    for (const std::string& word : app.remaining()) {
        if (word != "--") return unexpected(word, subcommand, options);
    }

    CommandLine line{&subcommand};
    for (std::size_t i = 0; i < options.size(); ++i) line.arguments.set(options[i], declared[i]->results());
    return line;
}

}  // namespace

Result<CommandLine> parse_command_line(std::span<const std::string> words,
                                       std::span<const Subcommand> subcommands, const OptionGroup& common) {
    std::vector<std::string_view> names;
    for (const Subcommand& subcommand : subcommands) names.push_back(subcommand.name);

    // Options that every subcommand has may also come before its name.
    std::vector<std::string> rest(words.begin(), words.end());
    const auto name = std::ranges::find_first_of(rest, names);
    if (name != rest.end() &&
        (name == rest.begin() || rest.front().starts_with('-') || rest.front() == "help")) {
        const Subcommand& subcommand = *std::ranges::find(subcommands, *name, &Subcommand::name);
        if (rest.front() == "help") rest.front() = "--help";
        rest.erase(name);
        return parse_options(std::move(rest), subcommand, common);
    }

    if (words.empty()) return usage_error("a command is missing; see 'redoubt --help'");
    if (words[0] == "--version") return CommandLine{.text = fmt::format("redoubt {}\n", build_name())};
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help")
        return CommandLine{.text = overview(subcommands)};
    return usage_error(fmt::format("unknown command {}{}", quote(words[0]), suggest(words[0], names)));
}

}  // namespace redoubt::cli
