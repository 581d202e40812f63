#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/balance/options.hpp"
#include "sim/analysis/balance/difficulty.hpp"
#include "sim/analysis/balance/findings.hpp"
#include "sim/analysis/balance/solver.hpp"
#include "sim/tools/progress.hpp"

// The playing that `balance` does.
namespace redoubt::cli {

/// A game that stands for many.
struct TypicalGame {
    const BotKind* bot;
    balance::Finish finish;
    std::optional<std::string> path{};  ///< Where it was saved.
};

struct Solution {
    balance::Solver::Line best;
    std::int64_t plays;
    std::int64_t steps;
    std::string_view stopped_by;  ///< "flawless", "steps" or "time".
};

/// All that was found out about a level.
struct Study {
    Header header;  ///< Of a new game.
    std::vector<Diagnostic> unsimulated{};
    std::vector<balance::Season> seasons{};
    std::vector<balance::TowerTrial> trials{};
    Sweep sweep{};
    std::vector<std::vector<balance::Record>> swept{};  ///< By point and bot.
    std::optional<TypicalGame> win{};
    std::optional<TypicalGame> loss{};
    std::optional<Solution> solution{};

    std::optional<balance::Difficulty> difficulty() const {
        return balance::difficulty_of(seasons, solution && solution->best.standing.won);
    }
};

/// Has each bot play the level and each point of the sweep, tries the towers, and picks the typical games.
Result<> play_study(Study& study, const BalanceOptions& options, const ProgressScreen& screen);

Solution solve(const Game& game, const BalanceOptions& options, const ProgressScreen& screen);

/// The text of its replay.
std::string record_game(const Header& level, const TypicalGame& game);

}  // namespace redoubt::cli
