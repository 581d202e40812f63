#pragma once

#include <cstddef>
#include <string>

#include "report/result.hpp"

namespace redoubt::report {

/// The result of `run`, `replay`, `state` or `debug`.
std::string describe_play(Node result);

/// Indented lines on where a desync began and what differs, or on the top of a crash's stack, with `most`
/// fields or calls at the most. Nothing for other failures.
std::string describe_evidence(Node failure, std::size_t most);

/// "tick 60 (0:01) place archer 2 0: there are not enough coins". The reason is there only if it was refused.
std::string describe_command(Node command);

/// Indented lines on the commands that the changed game refused and the recorded one took.
std::string describe_newly_refused(Node result);

}  // namespace redoubt::report
