#pragma once

#include "sim/interface/rules.hpp"

namespace redoubt {

/// Our rules with every optional part, as the `redoubt` program uses them.
const Ruleset& village_with_tools();

}  // namespace redoubt
