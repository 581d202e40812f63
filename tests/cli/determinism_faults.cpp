// The faults of redoubt-faulty that make a play come out differently.
#include "tests/cli/determinism_faults.hpp"

#include <array>
#include <cstdlib>
#include <memory>

#include <unistd.h>

#include "core/gfx/kernels.hpp"
#include "sim/village/simulation/snapshot.hpp"

using namespace redoubt;

void real_write_snapshot(json::Writer& out, const State& state) asm(
    "__real__ZN7redoubt14write_snapshotERNS_4json6WriterERKNS_5StateE");
void faulty_write_snapshot(json::Writer& out, const State& state) asm(
    "__wrap__ZN7redoubt14write_snapshotERNS_4json6WriterERKNS_5StateE");

std::span<const Kernels> real_kernels() asm("__real__ZN7redoubt17supported_kernelsEv");
std::span<const Kernels> faulty_kernels() asm("__wrap__ZN7redoubt17supported_kernelsEv");

namespace {

bool is_chosen(std::string_view fault) {
    const char* chosen = std::getenv("REDOUBT_FAULT");
    return chosen != nullptr && chosen == fault;
}

void blend_without_remainder(Rows<Colour> target, Rows<const Colour> source, Size size) {
    real_kernels().back().blend(target, source, {size.width / 8 * 8, size.height});
}

/// So large that the system hands it over as zeros, which is how such a field goes unnoticed.
struct Bonuses {
    std::array<std::uint8_t, std::size_t{40} << 20> by_id;
};

std::int64_t uninitialised_bonus(Id id) {
    const auto bonuses = std::make_unique_for_overwrite<Bonuses>();
    asm volatile("" : : "r"(bonuses.get()) : "memory");
    // AddressSanitizer fills the start of a block.
    return bonuses->by_id[bonuses->by_id.size() / 2 + static_cast<std::size_t>(id) % 1024];
}

void on_new_bullet(std::string_view fault, Bullet& bullet) {
    if (fault == "uninitialised") bullet.damage += kOneHp * uninitialised_bonus(bullet.id);
    if (fault == "locale")
        bullet.damage = bullet.damage * static_cast<std::int64_t>(std::strtod("0.5", nullptr) * 2);
}

/// What a step wrongly keeps outside its world: how often any world has come to tick 100.
bool has_been_here_before() {
    static int visits = 0;
    return ++visits > 1;
}

}  // namespace

void step_with_fault(std::string_view fault, World& world, void (*real_step)(World&)) {
    const Id last_id = world.globals.last_id;
    const Hp excess = fault == "damage" ? kOneHp : Hp{};
    for (Bullet& bullet : world.bullets) bullet.damage += excess;
    real_step(world);
    for (Bullet& bullet : world.bullets) {
        if (bullet.id <= last_id)
            bullet.damage -= excess;
        else
            on_new_bullet(fault, bullet);
    }

    // With full mana nothing reads this field, so a change to it has no other effect.
    Tick& unread = world.hero.mana_spent_at;
    if (fault == "blip" && world.tick() == Tick{101}) unread = {};
    if (world.tick() != Tick{100}) return;
    if (fault == "parent") world.globals.random_low ^= static_cast<std::uint32_t>(getppid());
    if (fault == "blip" || (fault == "static" && has_been_here_before()) ||
        (fault == "watched" && world.history.is_kept()))
        unread = kOneTick;
}

void faulty_write_snapshot(json::Writer& out, const State& state) {
    State written = state;
    if (is_chosen("unsaved")) written.hero.move_x = 0;
    real_write_snapshot(out, written);
}

std::span<const Kernels> faulty_kernels() {
    const Kernels& scalar = real_kernels().back();
    static const std::array with_fault{
        Kernels{"wide", blend_without_remainder, blend_without_remainder, scalar.cover}, scalar};
    return is_chosen("remainder") ? with_fault : real_kernels();
}
