#pragma once

#include <string>

#include "cli/legacy/watched_playback.hpp"
#include "cli/subcommand.hpp"
#include "cli/verify_options.hpp"

// Verifying one recording, as `replay` does once and `batch` many times.
namespace redoubt::cli {

/// An error if one of those options is wrong, whatever the recording.
Result<> check_verify_options(const Arguments& arguments);

/// Whether the command line lets a recording with no end line pass.
bool allows_truncation(const Arguments& arguments);

/// The words that can change a verdict, for a command that verifies a replay again and does not update it.
std::vector<std::string> verdict_words(const Arguments& arguments);

enum class Updating : bool { no, yes };

struct Verified {
    Status status;
    std::string result;  ///< A JSON object with the keys of `replay`.
};

/// Plays a recording as the command line asks, and when `updating` rewrites it if it is stale.
Result<Verified> verify(Invocation& call, const std::string& path, Recording recording,
                        WatchedPlayback::Pass pass, Updating updating);

/// For a replay that ends its process in `tick`: a JSON object whose `other_failures` are those before that.
Result<std::string> failures_before(Invocation& call, const std::string& path, Tick tick);

/// The status of a file that `open_recording` refused.
Status status_of_unread(const Diagnostic& error);

/// The keys of a replay that could not be played.
void write_unplayed(json::Writer& out, const std::string& path, Status status, std::string_view message);

}  // namespace redoubt::cli
