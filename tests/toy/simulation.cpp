#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/debug/zone.hpp"
#include "sim/interface/event.hpp"
#include "tests/toy/faults.hpp"

namespace redoubt::toy {

GameCommand toy_command(ToyVerb verb, std::int64_t argument) {
    constexpr std::array kNames{"build", "rally", "shield", "gift"};
    std::string text = kNames.at(static_cast<std::size_t>(verb));
    if (verb == ToyVerb::build || verb == ToyVerb::gift) text += fmt::format(" {}", argument);
    return {text, {static_cast<std::int64_t>(verb), argument}, verb == ToyVerb::gift};
}

void ToySimulation::step(Tick ticks) {
    for (const Tick last = world.tick + ticks; world.tick < last && can_step();) step_once();
}

void ToySimulation::step_once() {
    REDOUBT_ZONE("step");
    world.tick += kOneTick;
    if (world.tick.raw % 30 == 1 && world.spawned < config.creeps) {
        ++world.spawned;
        world.creeps.push_back({++world.last_id, 0, config.creep_hp});
    }
    for (Creep& creep : world.creeps) ++creep.steps;
    if (world.tick.raw % 10 == 0) {
        for (const Guard& guard : world.guards) shoot(guard);
    }
    if (!world.creeps.empty() && world.creeps.front().steps >= std::int64_t{kLaneTiles} * 8) {
        world.creeps.erase(world.creeps.begin());
        ++world.leaks;
        if (!world.shielded) --world.lives;
    }
    if (world.spawned == config.creeps && world.creeps.empty()) world.outcome = Outcome::won;
    if (world.lives <= 0) world.outcome = Outcome::lost;
    after_step(*this);
}

void ToySimulation::shoot(const Guard& guard) {
    constexpr std::int64_t kBounty = 5;
    const auto target = std::ranges::find_if(
        world.creeps, [&](const Creep& creep) { return std::abs(creep.steps - guard.x * 8) <= 16; });
    if (target == world.creeps.end()) return;

    world.random = (world.random * 1'103'515'245 + 12'345) % (std::int64_t{1} << 31);
    const std::int64_t damage =
        faulty_damage(fault_of(*this), (world.rallied ? 2 : 1) + (world.random >> 16) % 2);
    target->hp -= damage;
    if (keeps_events)
        events_.push_back({world.tick, "hit", guard.id, target->id, static_cast<double>(damage)});
    if (target->hp > 0) return;
    if (keeps_events)
        events_.push_back({.tick = world.tick, .type = "died", .target = target->id, .is_fatal = true});
    world.creeps.erase(target);
    ++world.kills;
    world.gold += kBounty;
    world.income += kBounty;
}

std::optional<CommandRefusal> ToySimulation::apply(const GameCommand& command) {
    const std::int64_t argument = command.parsed[1];
    switch (static_cast<ToyVerb>(command.parsed[0])) {
        case ToyVerb::build:
            if (argument < 0 || argument >= kLaneTiles) return CommandRefusal{"that is off the lane"};
            if (std::ranges::count(world.guards, argument, &Guard::x) > 0)
                return CommandRefusal{"a guard stands there"};
            if (world.gold < kGuardPrice) return CommandRefusal{"too little gold"};
            world.gold -= kGuardPrice;
            world.guards.push_back({++world.last_id, argument});
            break;
        case ToyVerb::rally: world.rallied = true; break;
        case ToyVerb::shield: world.shielded = true; break;
        case ToyVerb::gift:
            if (argument < 0 || argument > 1'000'000) return CommandRefusal{"that is no amount"};
            world.gold += argument;
            world.income += argument;
            world.cheated = true;
            break;
    }
    return std::nullopt;
}

StateHash ToySimulation::hash() const {
    ToyWorld rest = world;
    rest.creeps.clear();
    rest.guards.clear();
    return {{{"game", hash_text(json::to_text(rest))},
             {"creeps", hash_text(json::to_text(world.creeps))},
             {"guards", hash_text(json::to_text(world.guards))}}};
}

GameState ToySimulation::state() const {
    GameState state{{{"outcome", Value(std::string(to_string(world.outcome)))},
                     {"tick", Value(world.tick.raw)},
                     {"gold", Value(world.gold)},
                     {"income", Value(world.income)},
                     {"lives", Value(world.lives)},
                     {"spawned", Value(world.spawned)},
                     {"kills", Value(world.kills)},
                     {"leaks", Value(world.leaks)},
                     {"last_id", Value(world.last_id)},
                     {"random", Value(world.random)},
                     {"spare", Value(world.spare)},
                     {"cheated", Value(world.cheated)},
                     {"orders.rallied", Value(world.rallied)},
                     {"orders.shielded", Value(world.shielded)}},
                    {{"creeps", {"id", "x", "hp"}}, {"guards", {"id", "x"}}}};
    std::vector<Value>& creeps = state.lists[0].cells;
    for (const auto& [id, steps, hp] : world.creeps)
        creeps.insert(creeps.end(), {Value(id), Value(static_cast<double>(steps) / 8), Value(hp)});
    std::vector<Value>& guards = state.lists[1].cells;
    for (const auto& [id, x] : world.guards) guards.insert(guards.end(), {Value(id), Value(x)});
    return state;
}

std::vector<GameEvent> ToySimulation::events(Tick from) const {
    from = std::max(from, world.tick - kEventMemory + kOneTick);
    return {std::ranges::lower_bound(events_, from, {}, &GameEvent::tick), events_.end()};
}

void ToySimulation::save(json::Writer& out) const {
    ToyWorld saved = world;
    if (fault_of(*this) == "unsaved") saved.rallied = false;
    json::write(out.key("world"), saved);
}

std::optional<std::string> ToySimulation::check() {
    const std::int64_t due = world.income - kGuardPrice * std::ssize(world.guards);
    if (world.gold != due) return fmt::format("gold is {}, but should be {}", world.gold, due);
    if (world.kills + world.leaks + std::ssize(world.creeps) != world.spawned)
        return "kills, leaks and the living do not add up to those spawned";
    return std::nullopt;
}

}  // namespace redoubt::toy
