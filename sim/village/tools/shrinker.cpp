#include <algorithm>

#include "sim/interface/game_shrinker.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/tools/parts.hpp"

namespace redoubt {
namespace {

/// A saved game is in the middle of a wave, which must stay as it is, with those before it.
std::size_t first_free_wave(const Simulation* start) {
    if (start == nullptr) return 0;
    const World& world = world_of(*start);
    return std::min(world.globals.wave, std::ssize(world.game->waves));
}

void remove_waves(std::size_t first_free, SharedDefinition& definition,
                  std::vector<ScheduledCommand>& commands, std::size_t begin, std::size_t end) {
    Game game = game_of(*definition);
    const auto from = static_cast<std::int64_t>(first_free + begin);
    // A game needs a wave.
    const auto count = static_cast<std::int64_t>(std::min(end - begin, game.waves.size() - 1));
    game.waves.erase(game.waves.begin() + from, game.waves.begin() + from + count);
    if (std::optional<Endless>& endless = game.settings.endless) {
        const std::int64_t removed_before = std::clamp<std::int64_t>(endless->from_wave - 1 - from, 0, count);
        endless->from_wave =
            static_cast<std::int32_t>(std::min(endless->from_wave - removed_before, std::ssize(game.waves)));
    }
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

/// The enemies of all groups but the first of each count as one list.
void thin_groups(std::size_t first_free, SharedDefinition& definition,
                 std::vector<ScheduledCommand>& /*commands*/, std::size_t begin, std::size_t end) {
    Game game = game_of(*definition);
    std::size_t place = 0;
    for (Wave& wave : std::span(game.waves).subspan(first_free)) {
        for (WaveEntry& entry : wave.entries) {
            const std::size_t first = std::exchange(place, place + entry.count - 1);
            entry.count -=
                static_cast<std::int32_t>(std::clamp(end, first, place) - std::clamp(begin, first, place));
        }
    }
    definition = define_game(std::move(game));
}

class VillageShrinker final : public GameShrinker {
public:
    std::vector<ShrinkableList> lists(const GameDefinition& game, const Simulation* start) const override {
        const std::span waves = game_of(game).waves;
        const std::size_t first = first_free_wave(start);
        std::size_t entries = 0;
        std::size_t spawns = 0;
        for (const Wave& wave : waves.subspan(first)) {
            entries += wave.entries.size();
            spawns += wave.spawns();
        }
        return {{waves.size() == 1 ? 0 : waves.size() - first, std::bind_front(remove_waves, first)},
                {entries, std::bind_front(remove_entries, first)},
                {spawns - entries, std::bind_front(thin_groups, first)}};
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
