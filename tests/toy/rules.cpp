#include <array>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt::toy {
namespace {

constexpr std::string_view kToyRules = "toy-1";

class ToyGame final : public GameDefinition {
public:
    explicit ToyGame(ToyConfig numbers) : config(std::move(numbers)) {}

    std::string_view rules() const override { return kToyRules; }
    void write(json::Writer& out) const override { json::write(out, config); }
    bool can_save() const override { return true; }
    GameFacts facts() const override { return {kLaneTiles, 3}; }

    std::span<const std::string_view> event_types() const override {
        static constexpr std::array<std::string_view, 2> kTypes{"hit", "died"};
        return kTypes;
    }

    std::vector<CommandHelp> commands() const override {
        return {{"build", "X", "Put a guard beside the lane"},
                {"rally", "", "Make the guards hit harder"},
                {"shield", "", "Leaks cost no lives"},
                {"gift", "N", "Add gold", true}};
    }

    std::unique_ptr<Simulation> start(std::uint64_t seed) const override {
        return std::make_unique<ToySimulation>(config,
                                               ToyWorld{.gold = config.gold,
                                                        .income = config.gold,
                                                        .lives = config.lives,
                                                        .random = static_cast<std::int64_t>(seed % 65'521)});
    }

    std::unique_ptr<Simulation> load(const json::Cursor& in) const override {
        ToyWorld world;
        json::read(in["world"], world);
        return in.ok() ? std::make_unique<ToySimulation>(config, std::move(world)) : nullptr;
    }

    Result<GameCommand> parse_command(Words words) const override {
        const std::vector<CommandHelp> known = commands();
        const std::string_view name = words.next();
        const auto found = std::ranges::find(known, name, &CommandHelp::name);
        if (found == known.end())
            return words.error("unknown-command", fmt::format("unknown command {}", quote(name)));
        const std::optional<std::int64_t> argument = found->usage.empty() ? 0 : parse_integer(words.next());
        if (!argument) return words.error("bad-command", "expected a whole number");
        REDOUBT_TRY(words.expect_end(found->name));
        return toy_command(static_cast<ToyVerb>(found - known.begin()), *argument);
    }

    const ToyConfig config;
};

GameLoad with_settings(ToyConfig config, const Overrides& overrides) {
    for (const std::string& setting : overrides.settings) {
        const std::string key = setting.substr(0, setting.find('='));
        const std::string value = setting.substr(std::min(key.size() + 1, setting.size()));
        bool is_set = false;
        ToyConfig::fields(config, [&]<class T>(std::string_view name, T& field) {
            if (name != key) return;
            if constexpr (std::same_as<T, std::string>)
                field = value;
            else
                field = parse_integer(value).value_or(field);
            is_set = true;
        });
        if (!is_set) return {.problems = {{"bad-setting", fmt::format("the toy has no {}", quote(key))}}};
    }
    return {toy_game(std::move(config))};
}

class ToyRules final : public Ruleset {
public:
    using Ruleset::Ruleset;

    std::string_view name() const override { return kToyRules; }

    SharedDefinition read_game(const json::Cursor& in) const override {
        ToyConfig config;
        json::read(in, config);
        return toy_game(std::move(config));
    }

    GameLoad load_game(const std::string& game, const Overrides& overrides,
                       const AllowedCodes& /*allowed*/) const override {
        if (game != "toy") return {.problems = {{"unknown-game", "the only game is 'toy'"}}};
        return with_settings({}, overrides);
    }

    GameLoad patch_game(const GameDefinition* game, const Overrides& overrides,
                        const AllowedCodes& /*allowed*/) const override {
        return with_settings(game != nullptr ? config_of(*game) : ToyConfig{}, overrides);
    }
};

BotPlayer idle_player(const SharedDefinition& /*game*/, std::uint64_t /*seed*/) { return {}; }

BotPlayer builder_player(const SharedDefinition& /*game*/, std::uint64_t seed) {
    return {Tick{20}, [seed](const Simulation& simulation, int given) -> std::optional<GameCommand> {
                const ToyWorld& world = as_toy(simulation).world;
                if (given > 0 || world.gold < kGuardPrice || world.guards.size() >= 4) return std::nullopt;
                return toy_command(ToyVerb::build,
                                   static_cast<std::int64_t>(2 + seed % 3 + 4 * world.guards.size()));
            }};
}

OptionalParts toy_parts() {
    OptionalParts parts;
    parts.bots = {{"idle", "Does nothing", idle_player, BotSkill::none},
                  {"builder", "Builds four guards", builder_player, BotSkill::novice}};
    parts.graphics = &toy_graphics();
    parts.reference = &toy_reference_model();
    parts.generator = &toy_generator();
    parts.shrinker = &toy_shrinker();
    return parts;
}

}  // namespace

SharedDefinition toy_game(ToyConfig config) { return std::make_shared<ToyGame>(std::move(config)); }

const ToyConfig& config_of(const GameDefinition& game) { return static_cast<const ToyGame&>(game).config; }

const Ruleset& toy_rules() {
    static const ToyRules rules(toy_parts());
    return rules;
}

const Ruleset& bare_toy_rules() {
    static const ToyRules rules(OptionalParts{});
    return rules;
}

}  // namespace redoubt::toy
