#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/tools/balance/result.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"

namespace redoubt {

struct BalanceOptions {
    std::string game{};
    GameOptions overrides{};
    std::vector<std::string> override_words{};  ///< The same on a command line, for each `rerun`.

    std::vector<std::string> bots{};  ///< All if none is named. Any that a requirement needs play too.
    std::size_t runs = 100;
    std::uint64_t first_seed = 0;
    Tick stop = kMaxTick;  ///< A game that goes on this long has stalled.
    int threads = 1;

    std::vector<std::string> requirements{};  ///< Each like "novice.win_rate >= 0.3".
    std::vector<std::string> sweep{};         ///< Each like "enemy.goblin.hp=200:400:50".

    /// What the paths of the typical games begin with, if they are to be saved.
    std::optional<std::string> replay_stem{};

    /// Where to save the best win, if one is to be searched for. The search stops at whichever limit comes
    /// first.
    std::optional<std::string> solution_path{};
    std::optional<std::int64_t> solve_steps{};
    std::optional<std::int64_t> solve_time_ms{};
};

/// Has each bot play a level on many seeds. A replay that cannot be saved is left among the context's errors.
Result<BalanceResult> measure_balance(const BalanceOptions& options, ToolContext& context);

}  // namespace redoubt
