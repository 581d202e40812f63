// The game of rats.py as a shared library, written against the C table. RATS_FAULT switches on a fault.

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <redoubt/simulation.h>

namespace {

struct Rat {
    std::int64_t id;
    double x;
    std::int64_t hp;
};

struct Trap {
    std::int64_t id;
    std::int64_t x;
};

struct World {
    std::int64_t random;
    std::int64_t tick = 0;
    std::int64_t gold = 10;
    std::int64_t next_id = 1;
    std::int64_t escaped = 0;
    std::vector<Rat> rats{};
    std::vector<Trap> traps{};

    bool has_trap_at(double x) const {
        return std::ranges::any_of(traps, [x](const Trap& trap) { return static_cast<double>(trap.x) == x; });
    }
};

bool is_on(std::string_view fault) {
    const char* const chosen = std::getenv("RATS_FAULT");
    return chosen != nullptr && fault == chosen;
}

[[gnu::noinline]] void gnaw_the_cable(redoubt_writer* out) {
    std::puts("the rats are restless");
    if (is_on("segfault")) std::raise(SIGSEGV);
    if (is_on("throws")) throw std::runtime_error("a rat ate the cable");
    if (is_on("aborts")) std::abort();
    if (is_on("exits")) std::_Exit(7);
    if (is_on("complains")) out->error(out, "the cheese is gone");
    std::puts("the cable holds");
}

const char* apply(void* opaque, const char* command, redoubt_writer* /*events*/) {
    World& world = *static_cast<World*>(opaque);
    if (command == std::string_view("resign")) {
        world.escaped = 15;
        return nullptr;
    }
    if (!std::string_view(command).starts_with("build ")) return "no such command";
    if (world.gold < 5) return "too little gold";
    world.gold -= 5;
    world.traps.push_back({world.next_id++, std::strtol(command + 6, nullptr, 10)});
    return nullptr;
}

redoubt_outcome outcome(void* opaque) {
    const World& world = *static_cast<World*>(opaque);
    if (world.escaped >= 15) return REDOUBT_LOST;
    return world.tick >= 400 ? REDOUBT_WON : REDOUBT_RUNNING;
}

redoubt_outcome step(void* opaque, redoubt_writer* events) {
    World& world = *static_cast<World*>(opaque);
    if (++world.tick % 20 == 1) {
        world.random = (world.random * 75 + 74) % 65537;
        world.rats.push_back({world.next_id++, 0, 2 + world.random % 3});
    }
    for (Rat& rat : world.rats) {
        rat.x += 0.25;
        if (world.has_trap_at(rat.x)) {
            --rat.hp;
            events->begin_object(events, nullptr);
            events->string(events, "type", "hit");
            events->integer(events, "target", rat.id);
            events->end(events);
        }
        world.gold += rat.hp <= 0 ? 2 : 0;
        world.escaped += rat.x >= 10 ? 1 : 0;
    }
    std::erase_if(world.rats, [](const Rat& rat) { return rat.hp <= 0 || rat.x >= 10; });
    if (world.tick == 100 && world.has_trap_at(7)) gnaw_the_cable(events);
    return outcome(opaque);
}

void write_pair(redoubt_writer* out, std::int64_t first, std::int64_t second) {
    out->begin_array(out, nullptr);
    out->integer(out, nullptr, first);
    out->integer(out, nullptr, second);
    out->end(out);
}

void state(void* opaque, redoubt_writer* out) {
    const World& world = *static_cast<World*>(opaque);
    out->begin_array(out, "traps");
    for (const Trap& trap : world.traps) {
        out->begin_object(out, nullptr);
        out->integer(out, "x", trap.x);
        out->number(out, "y", -0.0);
        out->integer(out, "id", trap.id);
        out->end(out);
    }
    out->end(out);
    out->begin_array(out, "rats");
    for (const Rat& rat : world.rats) {
        out->begin_object(out, nullptr);
        out->unsigned_integer(out, "id", rat.id);
        out->string(out, "kind", "rat");
        out->number(out, "x", rat.x);
        out->integer(out, "y", 1);
        out->integer(out, "hp", rat.hp);
        out->end(out);
    }
    out->end(out);
    out->integer(out, is_on("keyless") ? nullptr : "gold", world.gold);
    out->integer(out, "escaped", world.escaped);
    out->string(out, "hash", "mine");
    out->unsigned_integer(out, "key", UINT64_MAX);
    out->begin_object(out, "nest");
    out->number(out, "depth", 0.1);
    out->begin_array(out, "rooms");
    write_pair(out, 1, 2);
    write_pair(out, 3, world.gold);
    out->end(out);
    if (!is_on("unclosed")) out->end(out);
    if (world.tick < 200) return;
    out->begin_object(out, "boss");
    out->integer(out, "maxHp", 50);
    out->end(out);
}

}  // namespace

const redoubt_simulation* redoubt_simulation_entry() {
    static redoubt_simulation table{};
    table.version = is_on("future") ? REDOUBT_SIMULATION_VERSION + 1 : REDOUBT_SIMULATION_VERSION;
    table.name = "rats";
    table.rules = "rats-1";
    table.create = [](std::uint64_t seed, const char* /*game*/, redoubt_writer* /*out*/) -> void* {
        return new World{static_cast<std::int64_t>(seed % 1000)};
    };
    table.destroy = [](void* world) { delete static_cast<World*>(world); };
    table.apply = apply;
    table.step = step;
    table.state = state;
    table.outcome = outcome;
    table.can = REDOUBT_CAN_REUSE | REDOUBT_CAN_EVENTS;
    table.tick_rate = 30;
    return &table;
}
