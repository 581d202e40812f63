#include "cli/parser.hpp"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "core/debug/build.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

using Count = Option::Count;

std::string help_row(const Option& option) {
    const std::string label =
        fmt::format("{}{}{}", option.names, option.value.empty() ? "" : " ", option.value);
    std::string row = fmt::format("  {:<27}", label);
    for (const std::string_view word : split_words(option.help)) {
        const bool is_full = row.size() - (row.rfind('\n') + 1) + word.size() >= 100;
        row += fmt::format("{} {}", is_full ? fmt::format("\n{:29}", "") : "", word);
    }
    return row + '\n';
}

/// Such as "GAME" or "[PATH...]".
std::string usage_word(const Option& positional) {
    using enum Option::Count;
    const bool repeats = positional.count == any || positional.count == at_least_one;
    const std::string word = fmt::format("{}{}", positional.names, repeats ? "..." : "");
    return positional.count == required || positional.count == at_least_one ? word : '[' + word + ']';
}

/// What `redoubt COMMAND --help` prints. CLI11's own help is not used, since its newer versions reflow the
/// text and break the example across lines.
std::string help_text(const Subcommand& subcommand, std::span<const OptionGroup> groups) {
    using Section = std::pair<std::string_view, std::string>;
    std::vector<Section> sections{{"Arguments", ""},
                                  {"Options", help_row({"-h,--help", "", "Print this help"})}};
    std::string text = fmt::format("{}.\n\nUsage: redoubt {} [OPTIONS]", subcommand.summary, subcommand.name);
    for (const OptionGroup& group : groups) {
        for (const Option& option : group.options) {
            if (option.is_positional()) text += ' ' + usage_word(option);
            auto section = option.is_positional() ? sections.begin()
                                                  : std::ranges::find(sections, group.title, &Section::first);
            if (section == sections.end()) section = sections.emplace(section, group.title, "");
            section->second += help_row(option);
        }
    }
    text += '\n';
    for (const auto& [title, rows] : sections) {
        if (!rows.empty()) text += fmt::format("\n{}:\n{}", title, rows);
    }
    if (text.find(" TIME") != std::string::npos) text += "\nA TIME is 150 (ticks), 2.5s or 1:23.\n";
    return text + fmt::format("\nExample:\n  {}\n", subcommand.example);
}

std::string overview(std::span<const Subcommand> subcommands) {
    std::string text =
        "Redoubt tests tower-defense levels without a display, with the same result on every machine.\n\n"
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
CLI::Option* declare(CLI::App& app, const Option& option) {
    const std::string names(option.names);
    if (!option.is_positional() && option.value.empty()) return app.add_flag(names)->disable_flag_override();

    CLI::Option* declared =
        app.add_option(names, CLI::callback_t(), "")->type_name(std::string(option.value));
    declared->required(option.count == Count::required || option.count == Count::at_least_one);
    if (option.count == Count::any || option.count == Count::at_least_one) {
        declared->take_all();
        if (option.is_positional()) declared->expected(1, -1)->allow_extra_args();
    }
    return declared;
}

/// No word of a command line can hold this.
constexpr char kShield = '\0';

/// CLI11 takes the words in reverse. It would give "--flag=" the next word as its value, and read "[d]" as a
/// list, so the one becomes two words and the other goes behind a shield.
std::vector<std::string> for_cli11(std::span<const std::string> words, std::span<const Option> options) {
    std::vector<std::string> safe;
    for (const std::string& word : words) {
        const auto lacks_value = [&](const Option& option) {
            return !option.value.empty() && word == fmt::format("{}=", option.name());
        };
        if (word.ends_with('=') && std::ranges::any_of(options, lacks_value))
            safe.insert(safe.end(), {word.substr(0, word.size() - 1), ""});
        else
            safe.push_back(word.starts_with('[') ? kShield + word : word);
    }
    std::ranges::reverse(safe);
    return safe;
}

std::vector<std::string> from_cli11(std::vector<std::string> words) {
    for (std::string& word : words) std::erase(word, kShield);
    return words;
}

/// An unset variable in a script leaves a value empty, or lets the next flag take its place.
bool is_missing(const Option& option, const std::string& value) {
    if (!option.is_positional() && option.value.empty()) return false;
    const bool may_be_flag = option.is_positional() || option.value == "OPTION";
    return value.empty() || (!may_be_flag && value.starts_with("--"));
}

Result<> check_values(const Option& option, std::span<const std::string> values) {
    for (const std::string& value : values) {
        if (!is_missing(option, value)) continue;
        return usage_error(value.empty() ? fmt::format("{} has an empty value", option.name())
                                         : fmt::format("{} needs a value, and is followed by the flag {}",
                                                       option.name(), quote(value)));
    }
    return {};
}

Diagnostic unexpected(const std::string& word, const Subcommand& subcommand,
                      const std::vector<Option>& options) {
    for (const auto& [flag, instead] : subcommand.advice) {
        if (word.substr(0, word.find('=')) == flag)
            return usage_error("{} does not take {}; {}", subcommand.name, flag, instead);
    }
    std::vector<std::string_view> flags;
    for (const Option& option : options) {
        if (!option.is_positional()) flags.push_back(option.name());
    }
    const std::optional<std::string_view> meant =
        word.starts_with('-') ? nearest(word.substr(0, word.find('=')), flags) : std::nullopt;
    const std::string hint = meant ? fmt::format("did you mean '{}'?", *meant)
                                   : fmt::format("see 'redoubt {} --help'", subcommand.name);
    return usage_error("{} does not take {}; {}", subcommand.name, quote(word), hint);
}

Result<CommandLine> parse_options(std::span<const std::string> words, const Subcommand& subcommand,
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
            declared.push_back(declare(app, option));
        }
    }

    try {
        app.parse(for_cli11(words, options));
    } catch (const CLI::CallForHelp&) {
        return CommandLine{.text = help_text(subcommand, groups)};
    } catch (const CLI::Error& error) {
        for (std::size_t i = 0; i < options.size(); ++i) {
            if (options[i].count == Count::optional && !options[i].value.empty() && declared[i]->count() > 1)
                return usage_error("{} can be given only once", options[i].name());
        }
        if (app.remaining_size() == 0)
            return usage_error("{}; see 'redoubt {} --help'", printable(error.what()), subcommand.name);
    }
    for (const std::string& word : from_cli11(app.remaining())) {
        if (word != "--") return unexpected(word, subcommand, options);
    }

    CommandLine line{&subcommand};
    for (std::size_t i = 0; i < options.size(); ++i) {
        line.arguments.set(options[i], from_cli11(declared[i]->results()));
        REDOUBT_TRY(check_values(options[i], line.arguments.all(options[i])));
    }
    return line;
}

}  // namespace

Arguments salvage_arguments(std::span<const std::string> words, std::span<const Option> options) {
    CLI::App app;
    app.allow_extras()->set_help_flag();
    std::vector<const CLI::Option*> declared;
    for (const Option& option : options) declared.push_back(declare(app, option)->take_all());
    try {
        app.parse(for_cli11(words, options));
    } catch (const CLI::Error&) {  // NOLINT(bugprone-empty-catch): what was read before the error stays.
    }
    Arguments arguments;
    for (std::size_t i = 0; i < options.size(); ++i) {
        std::vector<std::string> values = from_cli11(declared[i]->results());
        std::erase_if(values, [&](const std::string& value) { return is_missing(options[i], value); });
        arguments.set(options[i], std::move(values));
    }
    arguments.set({"OTHERS", "", ""}, from_cli11(app.remaining()));
    return arguments;
}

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
        return parse_options(rest, subcommand, common);
    }

    if (words.empty()) return usage_error("a command is missing; see 'redoubt --help'");
    if (words[0] == "--version") return CommandLine{.text = fmt::format("redoubt {}\n", build_name())};
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help")
        return CommandLine{.text = overview(subcommands)};
    return usage_error("unknown command {}{}", quote(words[0]), suggest(words[0], names));
}

}  // namespace redoubt::cli
