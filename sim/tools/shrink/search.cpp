#include <algorithm>
#include <bit>

#include "sim/interface/game_shrinker.hpp"
#include "sim/tools/shrink/shrinker.hpp"

namespace redoubt {
namespace {

void remove_commands(SharedDefinition& /*game*/, std::vector<ScheduledCommand>& commands, std::size_t begin,
                     std::size_t end) {
    commands.erase(commands.begin() + static_cast<std::ptrdiff_t>(begin),
                   commands.begin() + static_cast<std::ptrdiff_t>(end));
}

/// The tick of the command before number `index`, or the start.
Tick tick_before(const RunSpec& spec, std::size_t index) {
    return index == 0 ? spec.header.start_tick() : spec.commands[index - 1].tick;
}

/// Moves the commands from number `first` on earlier, but never past the one before them.
void pull_commands(RunSpec& spec, std::size_t first, Tick by) {
    for (ScheduledCommand& scheduled : std::span(spec.commands).subspan(first))
        scheduled.tick = std::max(scheduled.tick - by, tick_before(spec, first));
}

void use_smaller_game(RunSpec& spec, SharedDefinition game) {
    const bool fits = game == spec.header.game || change_game(spec, std::move(game));
    REDOUBT_ASSERT(fits);
}

class Minimizer {
public:
    Minimizer(const RunSpec& best, Tick horizon, const GameShrinker* shrinker, const AdoptFailing& adopt)
        : best_(best), horizon_(horizon), shrinker_(shrinker), adopt_(adopt) {}

    void run() {
        // A round of shortening may gain as little as a tick, so those are bounded. Removal runs to its end.
        constexpr int kMostShorteningRounds = 6;
        for (int round = 0; std::exchange(has_gained_, false); ++round) {
            for (std::size_t list = 0; list < lists().size(); ++list) remove_from(list);
            // This is for a trial that cannot tell when a play fails, only whether.
            while (shorten_wait(best_.stop - best_.header.start_tick(),
                                [](RunSpec& spec, Tick by) { spec.stop -= by; })) {
            }
            if (round >= kMostShorteningRounds) continue;
            if (shrinker_) shorten_game_waits();
            for (std::size_t i = 0; i < best_.commands.size(); ++i)
                shorten_wait(best_.commands[i].tick - tick_before(best_, i),
                             [&](RunSpec& spec, Tick by) { pull_commands(spec, i, by); });
        }
    }

private:
    const Simulation* start() const {
        return best_.header.start ? best_.header.start->simulation.get() : nullptr;
    }

    /// The commands, and then the game's own lists.
    std::vector<ShrinkableList> lists() const {
        std::vector<ShrinkableList> all;
        if (shrinker_) all = shrinker_->lists(*best_.header.game, start());
        all.insert(all.begin(), {best_.commands.size(), remove_commands});
        return all;
    }

    std::optional<std::size_t> adopt(const ShrinkCandidates& candidates) {
        const std::optional<std::size_t> found = candidates.count == 0 ? std::nullopt : adopt_(candidates);
        if (found) has_gained_ = true;
        return found;
    }

    /// Delta debugging: chunks of halving size, from the back, so that a removal moves nothing untried.
    void remove_from(std::size_t list) {
        for (std::size_t chunk = std::bit_ceil(lists()[list].size); chunk > 0; chunk /= 2) {
            for (std::size_t end = lists()[list].size; end > 0;) {
                const auto bound = [&](std::size_t index) { return end - std::min(end, index * chunk); };
                const auto without = [&](std::size_t index) {
                    RunSpec spec = best_;
                    SharedDefinition game = spec.header.game;
                    lists()[list].remove(game, spec.commands, bound(index + 1), bound(index));
                    use_smaller_game(spec, std::move(game));
                    spec.stop = std::max(spec.stop, horizon_);
                    return spec;
                };
                const std::optional<std::size_t> removed = adopt({(end + chunk - 1) / chunk, without});
                end = removed ? std::min(bound(*removed + 1), lists()[list].size) : 0;
            }
        }
    }

    /// Tries to take away all of a wait, then half, a quarter and so on. The play must then fail sooner.
    bool shorten_wait(Tick wait, const std::function<void(RunSpec&, Tick by)>& shorten) {
        const auto shortened = [&](std::size_t index) {
            RunSpec spec = best_;
            shorten(spec, {wait.raw >> index});
            const Tick stop = std::min(spec.stop, best_.stop - kOneTick);
            return ended_at(std::move(spec), stop);
        };
        const auto count = static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(wait.raw)));
        return best_.stop > best_.header.start_tick() && adopt({count, shortened});
    }

    void shorten_game_waits() {
        for (const ShrinkableWait& wait : shrinker_->waits(*best_.header.game, start())) {
            shorten_wait(wait.length, [&](RunSpec& spec, Tick by) {
                use_smaller_game(spec, wait.shorten(*spec.header.game, by));
                if (wait.delays_commands) pull_commands(spec, 0, by);
            });
        }
    }

    const RunSpec& best_;
    Tick horizon_;
    const GameShrinker* shrinker_;
    const AdoptFailing& adopt_;
    bool has_gained_ = true;
};

}  // namespace

RunSpec ended_at(RunSpec spec, Tick tick) {
    spec.stop = tick;
    std::erase_if(spec.commands, [&](const ScheduledCommand& scheduled) { return scheduled.tick > tick; });
    return spec;
}

void minimize(const RunSpec& best, Tick horizon, const GameShrinker* shrinker, const AdoptFailing& adopt) {
    Minimizer(best, horizon, shrinker, adopt).run();
}

}  // namespace redoubt
