#include "sim/village/tools/parts.hpp"

#include "sim/village/bots/bot.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/tools/graphics.hpp"
#include "sim/village/tools/plain_model.hpp"

namespace redoubt {
namespace {

BotPlayer make_player(const BotKind& kind, const SharedDefinition& game, std::uint64_t seed) {
    Bot bot = kind.make(game_of(*game), seed);
    if (!bot.decide) return {};
    // It holds on to the game, which the bot refers to.
    return {bot.period, [game, decide = std::move(bot.decide)](const Simulation& simulation, int given) {
                const std::optional<Command> command = decide(world_of(simulation), given);
                return command ? std::optional(to_game_command(game_of(*game), *command)) : std::nullopt;
            }};
}

OptionalParts all_parts() {
    OptionalParts parts;
    for (const BotKind& kind : bot_kinds())
        parts.bots.push_back({kind.name, kind.summary, std::bind_front(make_player, kind)});
    parts.graphics = &village_graphics();
    parts.reference = &village_plain_model();
    return parts;
}

}  // namespace

const Ruleset& village_with_tools() {
    static const VillageRules rules(all_parts());
    return rules;
}

}  // namespace redoubt
