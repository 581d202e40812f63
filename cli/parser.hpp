#pragma once

#include <span>
#include <string>

#include "cli/subcommand.hpp"

namespace redoubt::cli {

/// A command line that either names a subcommand to run, or asks for text such as the help.
struct CommandLine {
    const Subcommand* subcommand = nullptr;
    Arguments arguments{};
    std::string text{};
};

/// `words` is the command line without the program's name. Every subcommand also takes the `common` options.
Result<CommandLine> parse_command_line(std::span<const std::string> words,
                                       std::span<const Subcommand> subcommands, const OptionGroup& common);

/// What a command line that did not parse gives for these options. Its other words count only in
/// `times_named`.
Arguments salvage_arguments(std::span<const std::string> words, std::span<const Option> options);

}  // namespace redoubt::cli
