#pragma once

#include "sim/interface/rules.hpp"

namespace redoubt {

/// Our rules with every optional part, as the `redoubt` program uses them.
const Ruleset& village_with_tools();

// Some of those parts, each from the file of its name.
const CommandGenerator& village_generator();
const Graphics& village_graphics();
const Instrumentation& village_instrumentation();
const Inspector& village_inspector();
const ReferenceModel& village_plain_model();
const GameShrinker& village_shrinker();

}  // namespace redoubt
