#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/interface/rules.hpp"

// A second simulation, which shares nothing with ours, to test the tools on. Creeps walk down one lane, and
// guards beside it shoot them. Its commands are `build X`, `rally`, `shield` and the cheat `gift N`.
//
// Its game is called "toy". `--set` changes the numbers of ToyConfig, and `--set fault=NAME` or the variable
// REDOUBT_FAULT switches on one of the faults in faults.hpp.
namespace redoubt::toy {

inline constexpr int kLaneTiles = 20;
inline constexpr std::int64_t kGuardPrice = 10;

struct ToyConfig {
    std::int64_t creeps = 10;  ///< One comes every 30 ticks.
    std::int64_t creep_hp = 6;
    std::int64_t gold = 30;
    std::int64_t lives = 3;
    std::string fault{};

    static void fields(auto& self, auto&& field) {
        field("creeps", self.creeps);
        field("creep_hp", self.creep_hp);
        field("gold", self.gold);
        field("lives", self.lives);
        field("fault", self.fault);
    }
};

struct Creep {
    std::int64_t id = 0;
    std::int64_t steps = 0;  ///< Eight to a tile.
    std::int64_t hp = 0;

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("steps", self.steps);
        field("hp", self.hp);
    }
};

struct Guard {
    std::int64_t id = 0;
    std::int64_t x = 0;

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("x", self.x);
    }
};

struct ToyWorld {
    Tick tick{};
    Outcome outcome = Outcome::running;
    std::int64_t gold = 0;
    std::int64_t income = 0;  ///< All gold that it has ever had.
    std::int64_t lives = 0;
    std::int64_t spawned = 0;
    std::int64_t kills = 0;
    std::int64_t leaks = 0;
    std::int64_t last_id = 0;
    std::int64_t random = 0;
    std::int64_t spare = 0;  ///< No rule reads this, so a fault can change it with no other effect.
    bool cheated = false;
    bool rallied = false;   ///< Guards hit harder.
    bool shielded = false;  ///< Leaks cost no lives.
    std::vector<Creep> creeps{};
    std::vector<Guard> guards{};

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("outcome", self.outcome);
        field("gold", self.gold);
        field("income", self.income);
        field("lives", self.lives);
        field("spawned", self.spawned);
        field("kills", self.kills);
        field("leaks", self.leaks);
        field("last_id", self.last_id);
        field("random", self.random);
        field("spare", self.spare);
        field("cheated", self.cheated);
        field("rallied", self.rallied);
        field("shielded", self.shielded);
        field("creeps", self.creeps);
        field("guards", self.guards);
    }
};

enum class ToyVerb : std::uint8_t { build, rally, shield, gift };

GameCommand toy_command(ToyVerb verb, std::int64_t argument = 0);

class ToySimulation final : public Simulation {
public:
    ToySimulation(ToyConfig game, ToyWorld start) : config(std::move(game)), world(std::move(start)) {}

    const Tick& tick() const override { return world.tick; }
    Outcome outcome() const override { return world.outcome; }
    void step(Tick ticks) override;
    std::optional<CommandRefusal> apply(const GameCommand& command) override;
    StateHash hash() const override;
    GameState state() const override;
    std::unique_ptr<Simulation> clone() const override { return std::make_unique<ToySimulation>(*this); }
    void save(json::Writer& out) const override;
    std::optional<std::string> check() override;
    void keep_events() override { keeps_events = true; }
    std::vector<GameEvent> events(Tick from) const override;

    ToyConfig config;
    ToyWorld world;
    bool keeps_events = false;
    bool is_faultless = false;  ///< It then ignores the fault that is switched on.

private:
    void step_once();
    void shoot(const Guard& guard);

    std::vector<GameEvent> events_;
};

inline const ToySimulation& as_toy(const Simulation& simulation) {
    return static_cast<const ToySimulation&>(simulation);
}

SharedDefinition toy_game(ToyConfig config = {});
const ToyConfig& config_of(const GameDefinition& game);

/// The toy's rules with every optional part that it has, and with none.
const Ruleset& toy_rules();
const Ruleset& bare_toy_rules();

const Graphics& toy_graphics();
const CommandGenerator& toy_generator();
const GameShrinker& toy_shrinker();

/// The toy itself, with no fault switched on.
const ReferenceModel& toy_reference_model();

}  // namespace redoubt::toy
