#pragma once

#include <functional>
#include <string>

#include "sim/replay/playthrough.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt::bench {

/// The spec of a replay that was read, with no hashes to compare and no expectations.
RunSpec unchecked_spec(Result<Replay> replay);

/// That of `Request::replay`.
RunSpec own_spec(const std::string& replay);

/// A play with no journal, which has had the commands of its first tick.
Playthrough start_bare(RunSpec spec);

/// Plays a spec, and shows `look` the world at every tick.
void for_each_tick(const RunSpec& spec, const std::function<void(const World&)>& look);

}  // namespace redoubt::bench
