#include "cli/program.hpp"
#include "sim/village/tools/parts.hpp"

int main(int argc, char** argv) {
    return redoubt::cli::run_program(argc, argv, redoubt::village_with_tools());
}
