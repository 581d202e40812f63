// The real program, but the linker sends its calls to `step` here first. $REDOUBT_FAULT names a fault, which
// strikes in step 100 of any play that has built a tower.
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "cli/program.hpp"
#include "sim/rules/world.hpp"

void real_step(redoubt::World& world) asm("__real__ZN7redoubt4stepERNS_5WorldE");
void faulty_step(redoubt::World& world) asm("__wrap__ZN7redoubt4stepERNS_5WorldE");

namespace {

[[gnu::noinline]] void plant_fault(std::string_view fault, redoubt::World& world) {
    REDOUBT_ASSERT(fault != "assert");
    if (fault == "throw") throw std::runtime_error("planted");
    if (fault == "segv") std::raise(SIGSEGV);
    if (fault == "interrupt") std::raise(SIGINT);
    if (fault == "kill") std::raise(SIGKILL);
    if (fault == "coin") ++world.tally.coins.raw;
    if (fault == "miscount") ++world.tally.kills;
}

}  // namespace

void faulty_step(redoubt::World& world) {
    real_step(world);
    const char* fault = std::getenv("REDOUBT_FAULT");
    if (fault && world.tick().raw == 100 && !world.towers.all().empty()) plant_fault(fault, world);
}

int main(int argc, char** argv) { return redoubt::cli::run_program(argc, argv); }
