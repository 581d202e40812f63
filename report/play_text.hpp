#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "sim/interface/time.hpp"
#include "sim/tools/verify/result.hpp"

// Plays and their failures as text. Every text that is returned is printable.
namespace redoubt::report {

/// "wrote PATH" for each, on a line.
std::string describe_written(std::span<const std::string> paths);

/// A line such as "enemies[37].hp: 40 in A, 25 in B" for each of the first few.
std::string describe_differences(std::span<const Difference> differences, std::string_view a_label,
                                 std::string_view b_label, std::string_view indent, std::size_t most);

/// "tick 120 (0:02): the message", or the message alone.
std::string describe_failure(const FailureDetails& failure, TickRate rate);

/// Indented lines on where a desync began and what differs, or on the top of a crash's stack, with `most`
/// fields or calls at the most. Nothing for other failures.
std::string describe_evidence(const FailureDetails& failure, std::size_t most, TickRate rate);

/// "tick 60 (0:01) place archer 2 0: there are not enough coins". The reason is there only if it was refused.
std::string describe_command(const GivenCommand& command, TickRate rate);

/// Indented lines on the commands that the changed game refused and the recorded one took.
std::string describe_newly_refused(const PlayChanges& changes, TickRate rate);

}  // namespace redoubt::report
