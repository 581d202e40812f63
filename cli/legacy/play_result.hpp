#pragma once

#include "cli/invocation.hpp"
#include "sim/legacy/playback.hpp"

namespace redoubt::cli {

/// Writes the keys that the result of every play has: where it stands, its hash, and how its checks came out.
void write_play_result(json::Writer& out, const Playback& playback);

/// Writes `other_failures`, with the `status` and `failure` of each.
void write_other_failures(json::Writer& out, const Game& game, std::span<const Failure> failures);

/// Whether a field of the Globals is among those keys.
bool is_key_of_every_play(std::string_view field);

ExitCode exit_code_of(const Playback& playback);

/// "desync at tick 60: the message".
std::string describe_failure(const Failure& failure);

/// The play's failure so far in one line, or nothing. A recorded crash counts from the tick before it.
std::string describe_failure(const Playback& playback);

/// Logs the play's failure, if it has one so far, for the subcommands whose output does not put it first.
void warn_of_failure(const Playback& playback);

}  // namespace redoubt::cli
