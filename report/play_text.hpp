#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/tools/stored_result.hpp"
#include "sim/tools/verify/result.hpp"

// Plays and their failures as text. Every text that is returned is printable.
namespace redoubt::report {

/// A few lines on where a play stands.
std::string describe_summary(const PlaySummary& summary);

/// The summary, and last a line on how the checks came out, if there were any.
std::string describe_play(const PlayResult& play);

/// The same, with a command's own lines, such as "recorded win.replay\n", between the two.
std::string describe_play(const PlayResult& play, std::string_view own_lines);

/// The result of `replay`.
std::string describe_replay(const ReplayResult& replay);

/// "tick 120 (0:02): the message", or the message alone.
std::string describe_failure(const FailureDetails& failure);

/// Indented lines on where a desync began and what differs, or on the top of a crash's stack, with `most`
/// fields or calls at the most. Nothing for other failures.
std::string describe_evidence(const FailureDetails& failure, std::size_t most);

/// "tick 60 (0:01) place archer 2 0: there are not enough coins". The reason is there only if it was refused.
std::string describe_command(const GivenCommand& command);

/// Indented lines on the commands that the changed game refused and the recorded one took.
std::string describe_newly_refused(const PlayChanges& changes);

}  // namespace redoubt::report
