#pragma once

#include <vector>

#include "cli/subcommand.hpp"

// The whole command line as data, from which come its parser, its help, its man page and its completions.
namespace redoubt::cli {

/// In the order of the help.
std::vector<Subcommand> all_subcommands();

/// Those that every subcommand has.
OptionGroup common_options();

}  // namespace redoubt::cli
