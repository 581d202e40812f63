// The whole program, working on the toy simulation. With REDOUBT_BARE_TOY set, that has no optional parts,
// and with REDOUBT_ADAPTED_TOY it is seen through an adapter.

#include <cstdlib>

#include "cli/program.hpp"
#include "tests/toy/toy.hpp"

int main(int argc, char** argv) {
    using namespace redoubt;
    if (std::getenv("REDOUBT_ADAPTED_TOY") != nullptr)
        return cli::run_program(argc, argv, toy::adapted_toy_rules());
    const bool is_bare = std::getenv("REDOUBT_BARE_TOY") != nullptr;
    return cli::run_program(argc, argv, is_bare ? toy::bare_toy_rules() : toy::toy_rules());
}
