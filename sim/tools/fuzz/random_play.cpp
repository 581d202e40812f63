#include "sim/tools/fuzz/random_play.hpp"

#include <utility>

#include "core/process/pool.hpp"
#include "sim/replay/playthrough.hpp"

namespace redoubt {

RunSpec random_play(RunSpec spec, const CommandGenerator& generator, std::uint64_t seed, bool allows_cheats) {
    Pcg32 random = Pcg32::seeded(mix(seed, 0xf022));
    const std::function<GameCommand()> next_command =
        generator.begin_play(*spec.header.game, random, allows_cheats);
    const std::int64_t longest_gap = random.pick({6, 40, 40, 300});
    // A saved game keeps its seed, and has had the commands of its own tick.
    if (!spec.header.start) spec.header.seed = seed;
    for (Tick tick = spec.header.start ? spec.header.start_tick() + kOneTick : Tick{}; tick <= spec.stop;) {
        spec.commands.push_back({tick, next_command()});
        const std::int64_t waits = random.pick({0, 1, 1});
        tick += Tick{waits * random.between(1, longest_gap)};
    }
    return spec;
}

RunSpec fit_commands(RunSpec spec, const CommandGenerator& generator, Tick until) {
    if (!generator.needs_state()) return spec;
    const std::vector<ScheduledCommand> drafts = std::exchange(spec.commands, {});
    RunSpec bare{spec.header};
    bare.header.expectations.clear();
    Playthrough play(std::move(bare));
    const std::optional<CrashScope> scope = play.crash_scope();
    for (std::size_t given = 0; given < drafts.size() && drafts[given].tick <= until;) {
        restart_timeout();
        play.step_to(drafts[given].tick);
        if (!play.simulation().can_step()) break;
        // All of a tick's commands are fitted before any is given, in case one of them is the crash.
        for (const ScheduledCommand& draft :
             std::ranges::equal_range(drafts, play.tick(), {}, &ScheduledCommand::tick))
            spec.commands.push_back({draft.tick, generator.fit(draft.command, play.simulation())});
        if (play.tick() == until) break;
        for (; given < spec.commands.size(); ++given) play.give(spec.commands[given].command);
    }
    return spec;
}

}  // namespace redoubt
