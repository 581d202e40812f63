#pragma once

#include "sim/interface/command_generator.hpp"
#include "sim/replay/run_spec.hpp"

namespace redoubt {

/// Fills a play that has no commands with the random ones of a seed, up to its stop.
RunSpec random_play(RunSpec spec, const CommandGenerator& generator, std::uint64_t seed, bool allows_cheats);

/// If those are only drafts, plays them up to `until` so that each can be fitted to its moment, and drops the
/// rest. That may crash, though not by a command of `until` itself.
RunSpec fit_commands(RunSpec spec, const CommandGenerator& generator, Tick until);

}  // namespace redoubt
