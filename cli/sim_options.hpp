#pragma once

#include <memory>

#include "cli/subcommand.hpp"
#include "sim/attach/adapter.hpp"

// The options that attach a user's own game.
namespace redoubt::cli {

inline constexpr Option kSim{
    "--sim", "SIM", "Play your own game: a library ending in .so, or a command line (default: $REDOUBT_SIM)"};
inline constexpr Option kAgainstSim{"--against-sim", "SIM", "Compare with this other build of your own game"};

// These two are for the subcommands that have no workers to limit.
inline constexpr Option kAnswerTimeout{"--timeout", "SECONDS",
                                       "How long your own game may take over one answer (default 10)"};

inline constexpr Option kSimMemoryLimit{"--memory-limit", "SIZE",
                                        "How much memory your own game may take (default 4G)"};

/// Gives --sim its default, if the subcommand takes it.
void default_sim(const Subcommand& subcommand, Arguments& arguments);

/// How to run the game that --sim, or --against-sim, names.
Result<attach::AdapterOptions> parse_adapter_options(const Arguments& arguments, const Option& sim = kSim);

/// Starts that game, and returns its rules. They are null if the option was not given.
Result<std::unique_ptr<Ruleset>> attach_rules(const Arguments& arguments, const Option& sim = kSim);

}  // namespace redoubt::cli
