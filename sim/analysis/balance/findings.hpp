#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/analysis/balance/season.hpp"
#include "sim/analysis/balance/tower_trials.hpp"

// What a designer should be told, of all the figures.
namespace redoubt::balance {

struct Finding {
    std::string_view code;
    std::string message;
    std::int64_t wave = 0;  ///< From 1, if it is about one.
    std::string tower{};    ///< Likewise its name.
    std::optional<int> level{};
};

/// Spikes and stalls.
std::vector<Finding> judge_waves(std::span<const Season> seasons);

/// Towers that reach no road or are dominated, and upgrades that make things worse.
std::vector<Finding> judge_towers(const Game& game, std::span<const TowerTrial> trials);

}  // namespace redoubt::balance
