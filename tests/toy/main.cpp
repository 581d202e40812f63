// The whole program, working on the toy simulation. With REDOUBT_BARE_TOY set, that has no optional parts.

#include <cstdlib>

#include "cli/program.hpp"
#include "tests/toy/toy.hpp"

int main(int argc, char** argv) {
    using namespace redoubt;
    const bool is_bare = std::getenv("REDOUBT_BARE_TOY") != nullptr;
    return cli::run_program(argc, argv, is_bare ? toy::bare_toy_rules() : toy::toy_rules());
}
