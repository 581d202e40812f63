#pragma once

#include <span>
#include <string>

#include "cli/subcommand.hpp"

namespace redoubt::cli {

/// What `redoubt COMMAND --help` prints. CLI11's own help is not used, since its newer versions reflow the
/// text and break the example across lines.
std::string help_text(const Subcommand& subcommand, std::span<const OptionGroup> groups);

}  // namespace redoubt::cli
