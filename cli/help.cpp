#include "cli/help.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace redoubt::cli {
namespace {

std::string help_row(const Option& option) {
    const std::string label =
        fmt::format("{}{}{}", option.names, option.value.empty() ? "" : " ", option.value);
    return fmt::format("  {:<27} {}\n", label, option.help);
}

/// Such as "GAME" or "[PATH...]".
std::string usage_word(const Option& positional) {
    using enum Option::Count;
    const bool repeats = positional.count == any || positional.count == at_least_one;
    const std::string word = fmt::format("{}{}", positional.names, repeats ? "..." : "");
    return positional.count == required || positional.count == at_least_one ? word : '[' + word + ']';
}

}  // namespace

std::string help_text(const Subcommand& subcommand, std::span<const OptionGroup> groups) {
    using Section = std::pair<std::string_view, std::string>;
    std::vector<Section> sections{{"Positionals", ""},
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
    return text + fmt::format("\nExample:\n  {}\n", subcommand.example);
}

}  // namespace redoubt::cli
