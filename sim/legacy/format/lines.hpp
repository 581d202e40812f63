#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/legacy/hash.hpp"
#include "sim/village/rules/command.hpp"

// The lines of a replay after its header, each with its end.
namespace redoubt::inline legacy {

std::string command_line(Tick tick, std::string_view command);
std::string checkpoint_line(Tick tick, Hash input, const StateHash& hash);
std::string snapshot_line(const World& world);
std::string crash_line(Tick tick, std::string_view cause);
std::string end_line(const World& world, const StateHash& hash, std::int64_t checkpoints,
                     std::span<const TimedCommand> unplayed);

}  // namespace redoubt::inline legacy
