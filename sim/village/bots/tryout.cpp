#include "sim/village/bots/tryout.hpp"

#include "sim/village/bots/stall.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"

namespace redoubt {

Standing Standing::of(const World& world) {
    const Globals& globals = world.globals;
    const bool won = globals.outcome == Outcome::won;
    return {won, won ? globals.home_hp : Hp{}, globals.wave, globals.kills};
}

BotPlayer to_bot_player(const SharedDefinition& game, Bot bot) {
    if (!bot.decide) return {};
    return {bot.period, [game, decide = std::move(bot.decide)](const Simulation& simulation, int given) {
                const std::optional<Command> command = decide(world_of(simulation), given);
                return command ? std::optional(to_game_command(game_of(*game), *command)) : std::nullopt;
            }};
}

Playthrough try_out(RunSpec spec) {
    Playthrough play(std::move(spec), Playthrough::Journal::off);
    // The tick of a saved game has been played already.
    if (play.header().start) play.advance_to(play.tick() + kOneTick);
    for (StallWatch watch; !play.is_finished() && !watch.has_stalled(world_of(play.simulation()));)
        play.advance_to(watch.next_look());
    return play;
}

}  // namespace redoubt
