#include "sim/interface/instrumentation.hpp"

#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/tools/parts.hpp"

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

    SharedDefinition copy(const GameDefinition& game) const override {
        return define_game(std::make_shared<const Game>(game_of(game)));
    }
};

}  // namespace

const Instrumentation& village_instrumentation() {
    static const VillageInstrumentation instrumentation;
    return instrumentation;
}

}  // namespace redoubt
