#include "tests/toy/faults.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include <unistd.h>

// These are outside our namespace, so that a stack has the same names for them under every compiler.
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

[[gnu::noinline]] void drip() { [[maybe_unused]] const char* const volatile block = new char[64]; }

[[gnu::noinline]] void plant_fault(std::string_view fault, redoubt::toy::ToyWorld& world) {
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
    if (fault == "coin") ++world.gold;
    if (fault == "miscount") ++world.kills;
}

std::int64_t uninitialised_bonus() {
    // So large that the system hands it over as zeros, which is how such a read goes unnoticed.
    using Bonuses = std::array<std::uint8_t, std::size_t{40} << 20>;
    const auto bonuses = std::make_unique_for_overwrite<Bonuses>();
    asm volatile("" : : "r"(bonuses.get()) : "memory");
    // AddressSanitizer fills the start of a block.
    return (*bonuses)[bonuses->size() / 2];
}

/// A fixed amount of work, which takes a hundred times as long as a step or more.
void burn_time() {
    for (int i = 0; i < 500'000; ++i) asm volatile("");
}

/// What a step wrongly keeps outside its world: how often any world has come to tick 100.
bool has_been_here_before() {
    static int visits = 0;
    return ++visits > 1;
}

}  // namespace

namespace redoubt::toy {

std::string_view fault_of(const ToySimulation& simulation) {
    const char* variable = std::getenv("REDOUBT_FAULT");
    const std::string_view fault = variable != nullptr ? variable : "";
    if (simulation.is_faultless || fault == "none") return "";
    return simulation.config.fault.empty() ? fault : simulation.config.fault;
}

std::int64_t faulty_damage(std::string_view fault, std::int64_t damage) {
    if (fault == "damage") return damage + 1;
    if (fault == "uninitialised") return damage + uninitialised_bonus();
    if (fault == "locale") return damage * static_cast<std::int64_t>(std::strtod("0.5", nullptr) * 2);
    return damage;
}

void after_step(ToySimulation& simulation) {
    const std::string_view fault = fault_of(simulation);
    ToyWorld& world = simulation.world;
    const bool is_trio = world.cheated && world.rallied && world.shielded;
    REDOUBT_ASSERT(!is_trio || fault != "trio");
    if (fault == "slow") burn_time();
    if (fault == "drip") drip();
    if (fault == "blip" && world.tick == Tick{101}) world.spare = 0;
    if (fault == "relapse") world.spare = world.tick == Tick{120} || world.tick > Tick{600} ? 1 : 0;
    if (world.tick != Tick{100}) return;

    if (fault == "parent") world.random ^= getppid();
    if (fault == "blip" || (fault == "static" && has_been_here_before()) ||
        (fault == "watched" && simulation.keeps_events))
        world.spare = 1;
    if (!world.guards.empty()) plant_fault(fault, world);
}

}  // namespace redoubt::toy
