#pragma once

#include <span>
#include <string>

#include "sim/interface/rules.hpp"
#include "sim/tools/balance/result.hpp"

namespace redoubt::balance {

/// Reads one or two axes, each KEY=FROM:TO:STEP or KEY=A,B,C, and lists their points, which have no bots yet.
Result<Sweep> parse_sweep(std::span<const std::string> axes);

/// The game at one of the sweep's points. It is an error if the game does not take those values.
Result<SharedDefinition> game_at(const Sweep& sweep, const SweepPoint& point, const Ruleset& rules,
                                 const GameDefinition& game);

}  // namespace redoubt::balance
