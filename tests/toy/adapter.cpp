// The toy as a game in another process would look through an adapter that can only start, take a command,
// step and show its state as JSON. It plays 30 ticks a second.

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt::toy {
namespace {

constexpr std::string_view kAdapterRules = "adapter-1";
constexpr TickRate kAdapterRate{{30}};

/// With the latest creep first and its id last, a list that comes and goes, and values of every type.
std::string state_text(const ToyWorld& world) {
    std::vector<std::string> creeps;
    for (const auto& [id, steps, hp] : world.creeps) {
        creeps.insert(creeps.begin(), fmt::format(R"({{"hp":{},"at":{{"y":1,"x":{}}}{},"id":{}}})", hp, steps,
                                                  steps > 40 ? R"(,"tired":true)" : "", id));
    }
    const std::string guards = world.guards.empty() ? "" : R"(,"guards":)" + json::to_text(world.guards);
    return fmt::format(R"({{"creeps":[{}],"gold":{},"dice":[{},{}],"key":18446744073709551615{}}})",
                       join(creeps, ","), world.gold, world.random, world.spare, guards);
}

class AdaptedToy final : public Simulation {
public:
    AdaptedToy(SharedDefinition game, std::uint64_t seed)
        : game_(std::move(game)), seed_(seed), toy_(game_->start(seed)) {}

    const Tick& tick() const override { return toy_->tick(); }
    Outcome outcome() const override { return toy_->outcome(); }
    void step(Tick ticks) override { toy_->step(ticks); }

    std::optional<CommandRefusal> apply(const GameCommand& command) override {
        given_.push_back({tick(), command});
        return toy_->apply(command);
    }

    GameState state() const override { return *json::from_text<GameState>(state_text(as_toy(*toy_).world)); }

    StateHash hash() const override {
        static constexpr std::array<std::string_view, 2> kLists{"creeps", "guards"};
        const GameState whole = state();
        StateHash hash{{{"game", hash_text(json::to_text(GameState{whole.fields}), whole.lists.size())}}};
        for (const EntityList& list : whole.lists)
            hash.sections.push_back(
                {*std::ranges::find(kLists, list.name), hash_text(json::to_text(GameState{{}, {list}}))});
        return hash;
    }

    std::unique_ptr<Simulation> clone() const override {
        auto copy = std::make_unique<AdaptedToy>(game_, seed_);
        for (const auto& [at, command] : given_) {
            copy->step(at - copy->tick());
            copy->apply(command);
        }
        copy->step(tick() - copy->tick());
        return copy;
    }

private:
    SharedDefinition game_;
    std::uint64_t seed_;
    std::unique_ptr<Simulation> toy_;
    std::vector<ScheduledCommand> given_;
};

class AdaptedGame final : public GameDefinition {
public:
    explicit AdaptedGame(SharedDefinition toy_game) : toy(std::move(toy_game)) {}

    std::string_view rules() const override { return kAdapterRules; }
    TickRate tick_rate() const override { return kAdapterRate; }
    void write(json::Writer& out) const override { toy->write(out); }
    Result<GameCommand> parse_command(Words words) const override { return toy->parse_command(words); }

    std::unique_ptr<Simulation> start(std::uint64_t seed) const override {
        return std::make_unique<AdaptedToy>(toy, seed);
    }

    const SharedDefinition toy;
};

GameLoad adapted(GameLoad load) {
    if (load.game) load.game = std::make_shared<AdaptedGame>(load.game);
    return load;
}

class AdaptedRules final : public Ruleset {
public:
    using Ruleset::Ruleset;

    std::string_view name() const override { return kAdapterRules; }
    TickRate tick_rate() const override { return kAdapterRate; }

    SharedDefinition read_game(const json::Cursor& in) const override {
        return adapted({toy_rules().read_game(in)}).game;
    }

    GameLoad load_game(const std::string& game, const Overrides& overrides,
                       const AllowedCodes& allowed) const override {
        return adapted(toy_rules().load_game(game, overrides, allowed));
    }

    GameLoad patch_game(const GameDefinition* game, const Overrides& overrides,
                        const AllowedCodes& allowed) const override {
        const GameDefinition* toy = game ? static_cast<const AdaptedGame*>(game)->toy.get() : nullptr;
        return adapted(toy_rules().patch_game(toy, overrides, allowed));
    }
};

}  // namespace

const Ruleset& adapted_toy_rules() {
    static const AdaptedRules rules({.generator = &toy_generator()});
    return rules;
}

}  // namespace redoubt::toy
