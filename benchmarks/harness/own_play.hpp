#pragma once

#include <functional>
#include <string>

#include "sim/legacy/run_spec.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt::bench {

/// The spec of `Request::replay`, with no hashes to compare.
RunSpec own_plan(const std::string& replay);

/// Plays a spec, and shows `look` the world at every tick.
void for_each_tick(const RunSpec& spec, const std::function<void(const World&)>& look);

}  // namespace redoubt::bench
