#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "sim/interface/bot.hpp"
#include "sim/village/bots/tower_buyer.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"

namespace redoubt {

/// All of our bots, by rising skill.
std::vector<BotType> village_bots();

BotPlayer random_player(const SharedDefinition& definition, std::uint64_t seed);
BotPlayer novice_player(const SharedDefinition& definition, std::uint64_t seed);
BotPlayer expert_player(const SharedDefinition& game, std::uint64_t seed);

/// A player whose `decide` takes a World and gives an optional Command. It holds on to the game.
BotPlayer world_player(const SharedDefinition& game, Tick period, auto decide) {
    return {period, [game, decide = std::move(decide)](const Simulation& simulation, int given) mutable {
                const std::optional<Command> command = decide(world_of(simulation), given);
                return command ? std::optional(to_game_command(game_of(*game), *command)) : std::nullopt;
            }};
}

/// One way to play well: the opinions of a TowerBuyer and of a HeroSteering.
struct BotStyle {
    std::uint64_t seed;
    TowerBuyer::Bias bias;
    Tick leak_warning;  ///< As in HeroSteering.

    /// Close to what is best on most levels.
    static BotStyle usual(std::uint64_t seed);

    /// From all over the range that can be best on some level.
    static BotStyle any(std::uint64_t seed);
};

/// A purchase, a sale or a call for a wave that the world accepts, if one is wanted now.
using PurchasePolicy = std::function<std::optional<Command>(const World& world)>;

/// That of a TowerBuyer, or in an extended game that of a WavePlanner.
PurchasePolicy purchase_policy(const Game& game, std::uint64_t seed, TowerBuyer::Bias bias);

/// A player that shops once a second, and otherwise flies the hero if there is one.
BotPlayer styled_player(const SharedDefinition& game, PurchasePolicy shop, Tick leak_warning);
BotPlayer styled_player(const SharedDefinition& game, const BotStyle& style);

}  // namespace redoubt
