#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/analysis/balance/season.hpp"

namespace redoubt::balance {

enum class Difficulty : std::uint8_t { trivial, easy, medium, hard, brutal, unbeaten };

/// In that order.
inline constexpr std::array<std::string_view, 6> kDifficultyNames{"trivial", "easy",   "medium",
                                                                  "hard",    "brutal", "unbeaten"};

constexpr std::string_view name_of(Difficulty difficulty) {
    return kDifficultyNames[static_cast<std::size_t>(difficulty)];
}

/// Goes by the least skilled bot that wins two games in three. None unless every bot has played, or if the
/// games that stalled could change it. `is_solved` tells of a win that was found otherwise.
std::optional<Difficulty> difficulty_of(std::span<const Season> seasons, bool is_solved);

}  // namespace redoubt::balance
