#pragma once

#include <string>
#include <vector>

#include "cli/subcommand.hpp"
#include "sim/tools/verify/verify.hpp"

// The options with which `replay` and `batch` say how to verify a recording.
namespace redoubt::cli {

inline constexpr Option kAllowTruncated{"--allow-truncated", "", "Let a recording with no end line pass"};
inline constexpr Option kInvariants{"--invariants", "", "Check the world's invariants at every tick"};
inline constexpr Option kUpdate{"--update", "",
                                "Rewrite stale files with fresh hashes, and any overrides and expectations"};
inline constexpr Option kBisect{
    "--bisect", "", "Exit as 'git bisect run' needs: 1 for a crash too, and 125 if it cannot be judged"};
inline constexpr Option kAllowChangedOutcome{"--allow-changed-outcome", "",
                                             "Do not fail if an override changes how a replay's game ends"};
inline constexpr Option kFailOn{
    "--fail-on", "outcome",
    "With --update, fail a replay whose outcome changes, and leave its file as it is"};

OptionGroup verify_options();

/// Reads those and the overrides.
Result<VerifyOptions> parse_verify_options(Invocation& call);

/// The words that can change a verdict, for a command that verifies a replay again and does not update it.
std::vector<std::string> verdict_words(const Arguments& arguments, const VerifyOptions& options);

}  // namespace redoubt::cli
