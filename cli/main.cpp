#include "cli/program.hpp"

int main(int argc, char** argv) { return redoubt::cli::run_program(argc, argv); }
