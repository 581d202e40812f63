#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/analysis/balance/season.hpp"
#include "sim/analysis/balance/tower_trials.hpp"

// What a designer should be told, of all the figures.
namespace redoubt::balance {

/// From the easiest to the hardest.
inline constexpr std::array<std::string_view, 6> kDifficulties{"trivial", "easy",   "medium",
                                                               "hard",    "brutal", "unbeaten"};

/// Goes by the least skilled bot that wins two games in three. None unless every bot has played.
std::optional<std::string_view> difficulty_of(std::span<const Season> seasons);

struct Finding {
    std::string_view code;
    std::string message;
    std::int64_t wave = 0;  ///< From 1, if it is about one.
    std::string tower{};    ///< Likewise its name.
    std::optional<int> level{};
};

inline constexpr std::string_view kSpike = "spike";
inline constexpr std::string_view kDominated = "dominated";
inline constexpr std::string_view kWorseUpgrade = "worse-upgrade";
inline constexpr std::string_view kStall = "stall";

std::vector<Finding> find_imbalances(const Game& game, std::span<const Season> seasons,
                                     std::span<const TowerTrial> trials);

}  // namespace redoubt::balance
