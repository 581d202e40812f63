#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/balance/figures.hpp"
#include "core/io/result.hpp"
#include "sim/analysis/balance/difficulty.hpp"

namespace redoubt::cli {

/// A check on a level, such as "novice.win_rate >= 0.3" or "difficulty <= medium".
struct Requirement {
    std::string text;
    std::string_view comparison;
    double bound;                  ///< For a difficulty, its place in `kDifficultyNames`.
    const BotKind* bot = nullptr;  ///< These two are null for the difficulty.
    const BotFigure* figure = nullptr;

    struct Verdict {
        bool is_met;
        std::string found;
    };

    /// The bot that it names must have played. A difficulty that is unknown meets none.
    Verdict judge(std::span<const balance::Season> seasons,
                  std::optional<balance::Difficulty> difficulty) const;
};

Result<Requirement> parse_requirement(std::string_view text);

}  // namespace redoubt::cli
