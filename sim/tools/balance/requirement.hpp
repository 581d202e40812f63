#pragma once

#include <string>
#include <string_view>

#include "core/io/result.hpp"
#include "sim/interface/rules.hpp"
#include "sim/tools/balance/result.hpp"

namespace redoubt::balance {

/// A number of a bot's result that can be required.
struct BotFigure;

/// A check on a level, such as "novice.win_rate >= 0.3" or "difficulty <= medium".
struct Requirement {
    std::string text;
    std::string_view comparison;
    double bound = 0;              ///< For the difficulty, its rank.
    const BotType* bot = nullptr;  ///< These two are null for the difficulty.
    const BotFigure* figure = nullptr;

    /// The bot that it names must have played. A difficulty that is unknown meets none.
    RequirementResult judge(const BalanceResult& result) const;
};

/// Only rules with a BalanceModel have the figures of BotDetails.
Result<Requirement> parse_requirement(std::string_view text, const Ruleset& rules);

}  // namespace redoubt::balance
