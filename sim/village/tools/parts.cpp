#include "sim/village/tools/parts.hpp"

#include "sim/interface/instrumentation.hpp"
#include "sim/interface/reference_model.hpp"
#include "sim/village/bots/bots.hpp"
#include "sim/village/reference/plain_world.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/field.hpp"
#include "sim/village/simulation/hash.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/simulation/snapshot.hpp"
#include "sim/village/tools/balance/model.hpp"

namespace redoubt {
namespace {

class VillageInstrumentation final : public Instrumentation {
public:
    std::vector<std::string_view> counters() const override {
        return {"candidates", "enemy_visits", "hits", "searches"};
    }

    std::vector<NamedAllocator> allocators(const Simulation& simulation) const override {
        const World& world = world_of(simulation);
        return {{"scratch", world.arena.usage()},
                {"road", world.enemies.road().usage()},
                {"enemy timers", world.enemies.wheel().usage()},
                {"tower timers", world.towers.wheel().usage()}};
    }

    SharedDefinition copy(const GameDefinition& game) const override { return define_game(game_of(game)); }
};

class PlainSimulation final : public Simulation {
public:
    PlainSimulation(const GameDefinition& game, State state)
        : game_(shared_game_of(game)), state_(std::move(state)) {}

    const Tick& tick() const override { return state_.globals.tick; }
    Outcome outcome() const override { return state_.globals.outcome; }
    StateHash hash() const override { return hash_of(state_); }
    GameState state() const override { return to_game_state(*game_, state_); }
    std::unique_ptr<Simulation> clone() const override { return std::make_unique<PlainSimulation>(*this); }
    std::optional<Score> score() const override { return score_of(*game_, state_.globals); }
    void write_snapshot(json::Writer& out) const override { redoubt::write_snapshot(out, state_); }

    void step(Tick ticks) override {
        for (const Tick last = tick() + ticks; tick() < last && can_step();) plain::step(*game_, state_);
    }

    std::optional<CommandRefusal> apply(const GameCommand& command) override {
        if (plain::apply(*game_, state_, to_command(command))) return std::nullopt;
        return CommandRefusal{"the plain model refuses it"};
    }

private:
    std::shared_ptr<const Game> game_;
    State state_;
};

class PlainModel final : public ReferenceModel {
public:
    std::unique_ptr<Simulation> start(const GameDefinition& game, std::uint64_t seed) const override {
        return std::make_unique<PlainSimulation>(game, plain::new_game(game_of(game), seed));
    }

    std::unique_ptr<Simulation> resume(const GameDefinition& game, const Simulation& real) const override {
        return std::make_unique<PlainSimulation>(game, state_of(world_of(real)));
    }
};

}  // namespace

const Ruleset& village_with_tools() {
    static const balance::VillageBalance balance_model;
    static const VillageInstrumentation instrumentation;
    static const PlainModel plain_model;
    static const VillageRules rules({.bots = village_bots(),
                                     .graphics = &village_graphics(),
                                     .reference = &plain_model,
                                     .generator = &village_generator(),
                                     .shrinker = &village_shrinker(),
                                     .balance = &balance_model,
                                     .inspector = &village_inspector(),
                                     .instrumentation = &instrumentation});
    return rules;
}

}  // namespace redoubt
