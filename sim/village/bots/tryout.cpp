#include "sim/village/bots/tryout.hpp"

#include "sim/village/bots/stall.hpp"
#include "sim/village/rules/apply.hpp"

namespace redoubt {

Standing Standing::of(const World& world) {
    const Globals& globals = world.globals;
    const bool won = globals.outcome == Outcome::won;
    return {won, won ? globals.home_hp : Hp{}, globals.wave, globals.kills};
}

Standing try_out(World& world, const Bot& bot, Tick stop, std::vector<TimedCommand>* given) {
    StallWatch watch;
    Tick turn = bot.period * ceil_div(world.tick().raw, bot.period.raw);
    for (; world.can_step() && world.tick() < stop && !watch.has_stalled(world); step(world)) {
        if (world.tick() != turn || !bot.decide) continue;
        bot.take_turn(world, [&](const Command& command) {
            apply(world, command);
            if (given != nullptr) given->push_back({world.tick(), command});
        });
        turn += bot.period;
    }
    return Standing::of(world);
}

}  // namespace redoubt
