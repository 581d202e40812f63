#pragma once

#include "core/process/pool.hpp"
#include "sim/replay/run_spec.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/fuzz/result.hpp"
#include "sim/tools/play/options.hpp"

namespace redoubt {

struct FuzzOptions {
    PlayOptions play{};  ///< Its seed is the first game's. Without a stop, each game lasts three minutes.
    std::int64_t runs = 200;
    std::optional<std::int64_t> time_ms{};  ///< No game starts after this.
    bool allows_cheats = true;
    std::string folder{};  ///< For the findings.
    PoolLimits limits{};
    std::vector<std::string> limit_words{};  ///< The flags that give those limits again.
};

/// Plays random games. Each new cause of failure is saved as soon as it is found, and then shrunk.
Result<FuzzResult> fuzz_game(const FuzzOptions& options, ToolContext& context);

/// Fills a play that has no commands with the random ones of a seed, up to its stop.
RunSpec random_play(RunSpec spec, const CommandGenerator& generator, std::uint64_t seed, bool allows_cheats);

}  // namespace redoubt
