#include <memory>
#include <optional>
#include <string>

#include <benchmark/benchmark.h>

#include "benchmarks/sim/workloads.hpp"
#include "benchmarks/suites.hpp"
#include "sim/reference/plain_world.hpp"
#include "sim/replay/hash.hpp"
#include "sim/rules/apply.hpp"

namespace redoubt::bench {
namespace {

constexpr std::uint64_t kSeed = 1;

/// The two contenders, behind the same few calls.
struct RealStep {
    static constexpr const char* kName = "redoubt";

    explicit RealStep(const Game& game) : world(game, kSeed) {}
    bool obey(const Command& command) { return apply(world, command) == Refusal::none; }
    void advance() { step(world); }
    const Tally& tally() const { return world.tally; }
    Hash hash() const { return hash_of(world).whole(); }

    World world;
};

struct PlainModel {
    static constexpr const char* kName = "plain";

    explicit PlainModel(const Game& played) : game(&played), state(plain::new_game(played, kSeed)) {}
    bool obey(const Command& command) { return plain::apply(*game, state, command); }
    void advance() { plain::step(*game, state); }
    const Tally& tally() const { return state.tally; }
    Hash hash() const { return hash_of(World(*game, state)).whole(); }

    const Game* game;
    State state;
};

struct Ending {
    Tally tally;
    Hash hash;
};

/// Plays a workload once. The timer, which must be paused, runs for the steps alone.
template <class Contender>
Ending play(const Workload& workload, benchmark::State& timer) {
    Contender contender(workload.game);
    for (const Command& command : workload.opening) {
        const bool accepted = contender.obey(command);
        REDOUBT_ASSERT(accepted);
    }
    timer.ResumeTiming();
    while (contender.tally().outcome == Outcome::running && contender.tally().tick < workload.until)
        contender.advance();
    timer.PauseTiming();
    return {contender.tally(), contender.hash()};
}

/// What the rows of one workload share.
struct Case {
    NamedWorkload source;
    Failures* failures;
    std::optional<Hash> first_hash{};  ///< Every later play, by either contender, must end on it too.
};

template <class Contender>
void measure(benchmark::State& timer, const std::shared_ptr<Case>& shared) {
    const Workload workload = shared->source.make();
    Ending ending{};
    for ([[maybe_unused]] const auto iteration : timer) {
        timer.PauseTiming();
        ending = play<Contender>(workload, timer);
        timer.ResumeTiming();
        if (!shared->first_hash) shared->first_hash = ending.hash;
        if (ending.hash == shared->first_hash) continue;
        shared->failures->push_back(std::string(shared->source.name) + ": " + Contender::kName +
                                    " ended on " + to_hex(ending.hash) + ", not " +
                                    to_hex(*shared->first_hash));
        timer.SkipWithError(shared->failures->back().c_str());
        return;
    }
    timer.counters["ticks"] = {static_cast<double>(ending.tally.tick.raw),
                               benchmark::Counter::kIsIterationInvariantRate};
    timer.SetLabel("hash " + to_hex(ending.hash) + ", " + std::to_string(ending.tally.kills) + " kills");
}

template <class Contender>
void add_row(const std::shared_ptr<Case>& shared) {
    const std::string name = "sim/" + std::string(shared->source.name) + '/' + Contender::kName;
    benchmark::RegisterBenchmark(name.c_str(), measure<Contender>, shared)->Unit(benchmark::kMillisecond);
}

}  // namespace

void register_sim_suite(Failures& failures) {
    for (const NamedWorkload& workload : kWorkloads) {
        const auto shared = std::make_shared<Case>(Case{workload, &failures});
        add_row<RealStep>(shared);
        if (workload.suits_plain_model) add_row<PlainModel>(shared);
    }
}

}  // namespace redoubt::bench
