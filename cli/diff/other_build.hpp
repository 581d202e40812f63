#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "core/process/process.hpp"
#include "sim/analysis/diff.hpp"

namespace redoubt::cli {

/// A redoubt program that is asked about one play, through nothing but its `state` subcommand.
struct OtherBuild {
    std::string program;
    std::vector<std::string> play;  ///< The words that say what to play.
    ProcessOptions options{};
};

/// The words that give a PLAY again, with its input and overrides.
std::vector<std::string> spell_play(const Arguments& arguments, const Option& play);

/// The first tick at which it leaves a trail or crashes, if there is one. It is an error if it cannot be run,
/// is stopped, or does not answer as redoubt does.
Result<std::optional<Departure>> find_departure(const OtherBuild& build, const Game& game,
                                                const Trail& trail);

}  // namespace redoubt::cli
