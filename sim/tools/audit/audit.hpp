#pragma once

#include "core/process/pool.hpp"
#include "sim/tools/audit/result.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"

namespace redoubt {

struct AuditOptions {
    PlayOptions play{};
    std::vector<std::string> play_words{};  ///< The same as a command line, for this program started anew.
    std::vector<std::string> checks{};      ///< The names of those to run. None means all.
    PoolLimits limits{};                    ///< Its timeout is for a lack of progress.
};

/// Plays once in the ordinary way, and then in others that must make no difference. It is an error if none of
/// those can be tried.
Result<AuditResult> audit(const AuditOptions& options, ToolContext& context);

}  // namespace redoubt
