#include <algorithm>

#include "sim/interface/game_shrinker.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/tools/parts.hpp"

namespace redoubt {
namespace {

/// A saved game is in the middle of a wave, which must stay as it is, with those before it.
std::size_t first_free_wave(const Simulation* start) { return start ? world_of(*start).globals.wave : 0; }

void remove_waves(std::size_t first_free, SharedDefinition& definition,
                  std::vector<ScheduledCommand>& commands, std::size_t begin, std::size_t end) {
    Game game = game_of(*definition);
    const auto from = static_cast<std::int64_t>(first_free + begin);
    // A game needs a wave.
    const auto count = static_cast<std::int64_t>(std::min(end - begin, game.waves.size() - 1));
    game.waves.erase(game.waves.begin() + from, game.waves.begin() + from + count);
    for (ScheduledCommand& scheduled : commands) {
        Command command = to_command(scheduled.command);
        if (command.verb != Verb::wave || command.arguments[0] <= from + count) continue;
        command.arguments[0] -= count;
        scheduled.command = to_game_command(game, command);
    }
    definition = define_game(std::move(game));
}

/// The entries of all waves that are free to change count as one list.
void remove_entries(std::size_t first_free, SharedDefinition& definition,
                    std::vector<ScheduledCommand>& /*commands*/, std::size_t begin, std::size_t end) {
    Game game = game_of(*definition);
    std::size_t place = 0;
    for (Wave& wave : std::span(game.waves).subspan(first_free)) {
        for (const WaveEntry& entry : std::exchange(wave.entries, {})) {
            if (place < begin || place >= end) wave.entries.push_back(entry);
            ++place;
        }
    }
    definition = define_game(std::move(game));
}

SharedDefinition shorten_countdown(std::size_t wave, const GameDefinition& definition, Tick by) {
    Game game = game_of(definition);
    game.waves[wave].countdown -= by;
    return define_game(std::move(game));
}

/// An interval goes whole or not at all.
SharedDefinition drop_interval(std::size_t wave, std::size_t entry, const GameDefinition& definition,
                               Tick /*by*/) {
    Game game = game_of(definition);
    game.waves[wave].entries[entry].interval = {};
    return define_game(std::move(game));
}

class VillageShrinker final : public GameShrinker {
public:
    std::vector<ShrinkableList> lists(const GameDefinition& game, const Simulation* start) const override {
        const std::span waves = game_of(game).waves;
        const std::size_t first = first_free_wave(start);
        std::size_t entries = 0;
        for (const Wave& wave : waves.subspan(first)) entries += wave.entries.size();
        return {{waves.size() == 1 ? 0 : waves.size() - first, std::bind_front(remove_waves, first)},
                {entries, std::bind_front(remove_entries, first)}};
    }

    std::vector<ShrinkableWait> waits(const GameDefinition& game, const Simulation* start) const override {
        const std::span waves = game_of(game).waves;
        std::vector<ShrinkableWait> all;
        for (std::size_t i = first_free_wave(start); i < waves.size(); ++i) {
            // The first countdown is the only one whose place among the commands is known.
            all.push_back({waves[i].countdown - kOneTick, std::bind_front(shorten_countdown, i), i == 0});
            for (std::size_t entry = 0; entry < waves[i].entries.size(); ++entry) {
                if (waves[i].entries[entry].interval != Millionths{})
                    all.push_back({kOneTick, std::bind_front(drop_interval, i, entry)});
            }
        }
        return all;
    }
};

}  // namespace

const GameShrinker& village_shrinker() {
    static const VillageShrinker shrinker;
    return shrinker;
}

}  // namespace redoubt
