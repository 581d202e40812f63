#pragma once

#include <string>

// The table of subcommands, in the languages of man and of the shells.
namespace redoubt::cli {

std::string man_page();

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace redoubt::cli
