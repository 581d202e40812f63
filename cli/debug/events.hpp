#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/io/json_writer.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt::cli {

/// In the order of EventType.
inline constexpr auto kEventNames =
    std::to_array<std::string_view>({"built", "upgraded", "healed", "leaked", "struck", "hit", "died",
                                     "fired", "collected", "flash", "impact"});
static_assert(kEventNames.size() == static_cast<std::size_t>(EventType::impact) + 1);

constexpr std::string_view name_of(EventType type) { return kEventNames[static_cast<std::size_t>(type)]; }

/// "slime 37 leaked at 14.5, 3".
std::string describe(const Game& game, const Event& event);

/// Writes it as an object.
void write_event(json::Writer& out, const Game& game, const Event& event);

}  // namespace redoubt::cli
