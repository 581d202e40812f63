#pragma once

namespace redoubt::cli {

/// All of the `redoubt` program. Returns its exit code.
int run_program(int argc, char** argv);

}  // namespace redoubt::cli
