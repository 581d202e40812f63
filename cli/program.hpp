#pragma once

#include "sim/interface/rules.hpp"

namespace redoubt::cli {

/// All of the `redoubt` program, working on these rules. Returns its exit code.
int run_program(int argc, char** argv, const Ruleset& rules);

}  // namespace redoubt::cli
