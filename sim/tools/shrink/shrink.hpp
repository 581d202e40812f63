#pragma once

#include "core/process/pool.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/shrink/result.hpp"

namespace redoubt {

struct ShrinkOptions {
    std::string file{};
    std::vector<std::string> outputs{};  ///< At least one. Each gets the shrunk replay.
    GameOptions game{};
    std::vector<std::string> expectations{};
    bool invariants_first = false;         ///< Whether a broken invariant counts before a later failure.
    std::optional<std::string> against{};  ///< Another build. The failure is then a difference from it.
    std::optional<std::string> test{};     ///< A shell command. The failure is then its exit code.
    PoolLimits limits{};
    std::vector<std::string> limit_words{};  ///< The flags that give those limits again.
};

/// The code of the error for an interrupt that comes before there is anything to save.
inline constexpr const char* kShrinkInterrupted = "interrupted";

/// Cuts a failing replay down to the least input that fails in the same way, and saves that.
Result<ShrinkResult> shrink_replay(const ShrinkOptions& options, ToolContext& context);

}  // namespace redoubt
