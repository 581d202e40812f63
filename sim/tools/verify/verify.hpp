#pragma once

#include <string>
#include <vector>

#include "sim/replay/format/replay.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/verify/options.hpp"
#include "sim/tools/verify/result.hpp"

// Verifying one recording, as `replay` does once and `batch` many times.
namespace redoubt {

/// Plays a recording that `open_replay` read from `path`, and on an update rewrites the file if it is stale.
Result<ReplayResult> verify_replay(const std::string& path, Replay replay, const VerifyOptions& options,
                                   ToolContext& context);

/// For a replay that ends its process in `tick`: its failures before that.
Result<std::vector<Verdict>> failures_before(const std::string& path, Tick tick, const VerifyOptions& options,
                                             ToolContext& context);

/// The result of a file that `open_replay` refused with this error.
ReplayResult unreadable_replay(const std::string& path, const Diagnostic& error);

}  // namespace redoubt
