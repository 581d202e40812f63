// The real program, but the linker sends its calls to `step` here first. $REDOUBT_FAULT names a fault, which
// strikes in step 100 of any play that has built a tower. "trio" instead needs `god`, `infinite_mana` and
// `impact`.
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <unistd.h>

#include "cli/program.hpp"
#include "sim/village/rules/world.hpp"
#include "sim/village/tools/parts.hpp"
#include "tests/cli/determinism_faults.hpp"

void real_step(redoubt::World& world) asm("__real__ZN7redoubt4stepERNS_5WorldE");
void faulty_step(redoubt::World& world) asm("__wrap__ZN7redoubt4stepERNS_5WorldE");

namespace {

[[noreturn, gnu::noinline]] void hang() {
    for (;;) pause();
}

/// It stops at 2 GiB, so that a test of the limit cannot take the machine down.
[[gnu::noinline]] void hoard() {
    std::vector<std::string> blocks;
    blocks.reserve(2048);
    for (int i = 0; i < 2048; ++i) blocks.emplace_back(std::size_t{1} << 20, 'x');
    hang();
}

/// The pointer is volatile, so that the compiler neither drops these faults nor refuses them.
[[gnu::noinline]] void misuse_heap(std::string_view fault) {
    static std::int64_t not_from_new = 0;
    std::int64_t* volatile block = nullptr;
    if (fault == "leak") block = new std::int64_t[12];
    if (fault == "double_free") {
        block = new std::int64_t;
        delete block;
    }
    if (fault == "foreign_free") block = &not_from_new;
    if (fault.ends_with("_free")) delete block;
    block = nullptr;
}

/// A game whose title is "fault=NAME" brings its own, so that one batch can hold several.
std::string_view fault_of(const redoubt::World& world) {
    const std::string_view title = world.game->window.title;
    if (title.starts_with("fault=")) return title.substr(title.find('=') + 1);
    const char* fault = std::getenv("REDOUBT_FAULT");
    return fault ? fault : "";
}

[[gnu::noinline]] void plant_fault(std::string_view fault, redoubt::World& world) {
    REDOUBT_ASSERT(fault != "assert");
    if (fault == "throw") throw std::runtime_error("planted");
    if (fault == "segv") std::raise(SIGSEGV);
    if (fault == "interrupt") std::raise(SIGINT);
    if (fault == "kill") std::raise(SIGKILL);
    if (fault == "exit") std::_Exit(0);
    if (fault == "hang") hang();
    if (fault == "deaf") {
        std::signal(SIGALRM, SIG_IGN);
        hang();
    }
    if (fault == "hoard") hoard();
    misuse_heap(fault);
    if (fault == "coin") ++world.globals.coins.raw;
    if (fault == "miscount") ++world.globals.kills;
}

}  // namespace

void faulty_step(redoubt::World& world) {
    const bool is_trio =
        world.globals.god && world.globals.infinite_mana && world.hero.impact.runs_after(world.tick());
    step_with_fault(fault_of(world), world, real_step);
    REDOUBT_ASSERT(!is_trio || fault_of(world) != "trio");
    if (world.tick().raw == 100 && !world.towers.all().empty()) plant_fault(fault_of(world), world);
}

int main(int argc, char** argv) {
    return redoubt::cli::run_program(argc, argv, redoubt::village_with_tools());
}
