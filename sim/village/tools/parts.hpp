#pragma once

#include "sim/interface/rules.hpp"

namespace redoubt {

/// Our rules with every optional part, as the `redoubt` program uses them.
const Ruleset& village_with_tools();

// The larger of those parts, each from the file of its name.
const CommandGenerator& village_generator();
const Graphics& village_graphics();
const Inspector& village_inspector();
const GameShrinker& village_shrinker();

}  // namespace redoubt
