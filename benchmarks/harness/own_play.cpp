#include "benchmarks/harness/own_play.hpp"

#include <stdexcept>

#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"

namespace redoubt::bench {

RunSpec unchecked_spec(Result<Replay> replay) {
    if (!replay) throw std::runtime_error(to_string(replay.error()));
    RunSpec spec = spec_to_verify(*std::move(replay));
    spec.compares_hashes = false;
    spec.header.expectations.clear();
    return spec;
}

RunSpec own_spec(const std::string& replay) { return unchecked_spec(read_replay(replay, VillageRules())); }

Playthrough start_bare(RunSpec spec) {
    Playthrough play(std::move(spec), Playthrough::Journal::off);
    play.give_due_commands();
    return play;
}

void for_each_tick(const RunSpec& spec, const std::function<void(const World&)>& look) {
    Playthrough play = start_bare(spec);
    for (Tick tick = play.tick(); !play.is_finished(); tick += kOneTick) {
        play.advance_to(tick);
        look(world_of(play.simulation()));
    }
}

}  // namespace redoubt::bench
