#pragma once

#include <string>
#include <vector>

#include "cli/subcommand.hpp"
#include "sim/tools/verify/verify.hpp"

// The options with which `replay` and `batch` say how to verify a recording.
namespace redoubt::cli {

inline constexpr Option kAllowTruncated{"--allow-truncated", "", "Accept a recording that was cut short"};
inline constexpr Option kInvariants{"--invariants", "",
                                    "Check the simulation's internal invariants at every tick"};
inline constexpr Option kUpdate{
    "--update", "", "Rewrite outdated replays with new hashes, and any overrides and expectations"};
inline constexpr Option kBisect{
    "--bisect", "", "Use exit codes for 'git bisect run': 1 for a crash too, 125 to skip a commit"};
inline constexpr Option kAllowChangedOutcome{"--allow-changed-outcome", "",
                                             "Only report it if an override changes who wins"};
inline constexpr Option kFailOn{"--fail-on", "outcome",
                                "With --update, fail on a changed outcome and leave that replay as it is"};

OptionGroup verify_options();

/// Reads those and the overrides.
Result<VerifyOptions> parse_verify_options(Invocation& call);

/// The words that can change a verdict, for a command that verifies a replay again and does not update it.
std::vector<std::string> verdict_words(const Arguments& arguments, const VerifyOptions& options);

}  // namespace redoubt::cli
