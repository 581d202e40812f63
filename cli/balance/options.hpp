#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/balance/requirement.hpp"
#include "cli/balance/sweep.hpp"
#include "cli/subcommand.hpp"

namespace redoubt::cli {

inline constexpr Option kGameToBalance{"GAME", "", "A game folder or a built-in game",
                                       Option::Count::required};
inline constexpr Option kSweep{"--sweep", "KEY=A:B:STEP",
                               "Plot the win rates against a config key; give it twice for two",
                               Option::Count::any};

/// How long `--solve` may search. It stops at whichever comes first.
struct SolveBudget {
    std::optional<std::int64_t> steps{};
    std::optional<std::int64_t> time_ms{};
};

struct BalanceOptions {
    std::vector<const BotKind*> bots{};  ///< By rising skill.
    std::uint64_t first_seed = 0;
    std::size_t runs = 100;
    Tick stop = kMaxTick;
    int threads = 1;
    std::vector<Requirement> requirements{};
    std::vector<SweepAxis> axes{};
    std::optional<std::string> solution_path{};
    SolveBudget budget{};

    /// What the paths of the typical games begin with, if they are to be saved.
    std::optional<std::string> replay_stem{};
};

std::vector<OptionGroup> balance_options();
Result<BalanceOptions> parse_balance_options(const Arguments& arguments);

}  // namespace redoubt::cli
