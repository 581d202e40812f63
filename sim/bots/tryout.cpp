#include "sim/bots/tryout.hpp"

#include "sim/bots/stall.hpp"
#include "sim/rules/apply.hpp"

namespace redoubt {

Standing Standing::of(const World& world) {
    const Tally& tally = world.tally;
    const bool won = tally.outcome == Outcome::won;
    return {won, won ? tally.home_hp : Hp{}, tally.wave, tally.kills};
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
