#pragma once

#include <string>
#include <vector>

#include "sim/replay/run_spec.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/verify/result.hpp"

// Verifying one recording, as `replay` does once and `batch` many times.
namespace redoubt {

struct VerifyOptions {
    GameOptions game{};
    std::vector<std::string> expectations{};  ///< Besides those of the replay.
    bool checks_invariants = false;
    bool allows_truncation = false;       ///< Whether a recording with no end line may pass.
    bool allows_changed_outcome = false;  ///< Whether an override may change how its game ends.
    bool requires_outcome = false;        ///< Whether that fails it even in an update.
    bool update = false;                  ///< Whether a stale file is rewritten.
    bool logs_commands = false;
};

/// Whether a play can be held to its recording's outcome, and to nothing else of it: its game has changed.
inline bool has_only_an_outcome(const RunSpec& spec) {
    return spec.recording && !spec.compares_hashes && spec.recording->has_outcome();
}

/// Plays a recording that `open_replay` read from `path`, and on an update rewrites the file if it is stale.
Result<ReplayResult> verify_replay(const std::string& path, Replay replay, const VerifyOptions& options,
                                   ToolContext& context);

/// For a replay that ends its process in `tick`: its failures before that.
Result<std::vector<Verdict>> failures_before(const std::string& path, Tick tick, const VerifyOptions& options,
                                             ToolContext& context);

/// The result of a file that `open_replay` refused with this error.
ReplayResult unreadable_replay(const std::string& path, const Diagnostic& error);

}  // namespace redoubt
