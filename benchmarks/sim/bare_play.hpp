#pragma once

#include <cstddef>

#include "sim/legacy/run_spec.hpp"
#include "sim/village/reference/plain_world.hpp"
#include "sim/village/rules/apply.hpp"

namespace redoubt::bench {

/// The real step. It and the plain model stand behind the same few calls.
struct RealStep {
    explicit RealStep(const Header& header)
        : world(header.start ? World(*header.game, header.start->state) : World(*header.game, header.seed)) {}
    void obey(const Command& command) { apply(world, command); }
    void advance() { step(world); }
    const Globals& globals() const { return world.globals; }
    Hash hash() const { return hash_of(world).whole(); }

    World world;
};

struct PlainModel {
    explicit PlainModel(const Header& header)
        : game(header.game.get()),
          state(header.start ? header.start->state : plain::new_game(*game, header.seed)) {}
    void obey(const Command& command) { plain::apply(*game, state, command); }
    void advance() { plain::step(*game, state); }
    const Globals& globals() const { return state.globals; }
    Hash hash() const { return hash_of(World(*game, state)).whole(); }

    const Game* game;
    State state;
};

/// A spec's commands and steps, with no journal, hash or watcher.
template <class Model = RealStep>
class BarePlay {
public:
    /// Gives the commands of the first tick. The spec must outlive it.
    explicit BarePlay(const RunSpec& spec) : spec_(spec), model_(spec.header) { give_commands(); }

    bool is_over() const {
        return model_.globals().outcome != Outcome::running || model_.globals().tick >= spec_.stop;
    }

    void advance() {
        model_.advance();
        give_commands();
    }

    /// Returns how many ticks were left.
    std::int64_t finish() {
        const Tick first = model_.globals().tick;
        while (!is_over()) advance();
        return (model_.globals().tick - first).raw;
    }

    const Model& model() const { return model_; }

private:
    void give_commands() {
        const std::vector<TimedCommand>& commands = spec_.commands;
        for (; next_ < commands.size() && commands[next_].tick <= model_.globals().tick; ++next_)
            model_.obey(commands[next_].command);
    }

    const RunSpec& spec_;
    Model model_;
    std::size_t next_ = 0;
};

}  // namespace redoubt::bench
