#include "sim/interface/command_generator.hpp"
#include "sim/interface/game_shrinker.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt::toy {
namespace {

class ToyGenerator final : public CommandGenerator {
public:
    std::function<GameCommand()> begin_play(const GameDefinition& /*game*/, Pcg32& random,
                                            bool allows_cheats) const override {
        std::vector verbs{ToyVerb::build};
        for (const ToyVerb verb : {ToyVerb::rally, ToyVerb::shield, ToyVerb::gift}) {
            if (random.between(0, 2) > 0 && (allows_cheats || verb != ToyVerb::gift)) verbs.push_back(verb);
        }
        return [&random, verbs] {
            const ToyVerb verb = random.pick(verbs);
            const bool has_argument = verb == ToyVerb::build || verb == ToyVerb::gift;
            return toy_command(verb, has_argument ? random.between(-1, kLaneTiles) : 0);
        };
    }
};

void remove_creeps(SharedDefinition& game, std::vector<ScheduledCommand>& /*commands*/, std::size_t begin,
                   std::size_t end) {
    ToyConfig config = config_of(*game);
    config.creeps -= static_cast<std::int64_t>(end - begin);
    game = toy_game(std::move(config));
}

/// Removes the creeps that are still to come.
class ToyShrinker final : public GameShrinker {
public:
    std::vector<ShrinkableList> lists(const GameDefinition& game, const Simulation* start) const override {
        const std::int64_t spawned = start ? as_toy(*start).world.spawned : 0;
        return {{static_cast<std::size_t>(config_of(game).creeps - spawned), remove_creeps}};
    }
};

}  // namespace

const CommandGenerator& toy_generator() {
    static const ToyGenerator generator;
    return generator;
}

const GameShrinker& toy_shrinker() {
    static const ToyShrinker shrinker;
    return shrinker;
}

}  // namespace redoubt::toy
