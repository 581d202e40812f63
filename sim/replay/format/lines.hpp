#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/interface/simulation.hpp"

// The lines of a replay after its header, each with its end.
namespace redoubt {

class Playthrough;
struct RunSpec;

/// The header and the commands of a spec, as a play of it would journal them.
std::string journal_of(const RunSpec& spec);

std::string checkpoint_line(const Playthrough& play);
std::string snapshot_line(const Simulation& simulation);
std::string state_line(Tick tick, std::string_view state_json);
std::string crash_line(Tick tick, std::string_view cause);
std::string end_line(const Simulation& simulation, std::int64_t checkpoints,
                     std::span<const ScheduledCommand> unplayed);

}  // namespace redoubt
