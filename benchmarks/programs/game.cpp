// PlainGame as a library, with every entity in its state. The seed is the number of creeps.

#include "benchmarks/programs/game.hpp"

#include <redoubt/simulation.hpp>

namespace {

using namespace redoubt::adapter;

struct Adapter {
    explicit Adapter(std::uint64_t seed) : game(static_cast<std::int64_t>(seed)) {}

    std::string apply(std::string_view /*command*/) {
        ++game.gold;
        return {};
    }

    Outcome step() {
        game.step();
        return Outcome::running;
    }

    void state(ObjectWriter out) const {
        out.field("gold", game.gold).field("random", game.random);
        out.list("creeps", game.creeps, [](ObjectWriter one, const auto& creep) {
            one.field("id", creep.id).field("x", creep.x).field("y", creep.y).field("hp", creep.hp);
        });
        out.list("towers", game.towers, [](ObjectWriter one, const auto& tower) {
            one.field("id", tower.id).field("x", tower.x).field("y", tower.y);
        });
    }

    redoubt::bench::PlainGame game;
};

}  // namespace

REDOUBT_SIMULATION(Adapter, "plain", "plain-1")
