#include "sim/replay/run_spec.hpp"

#include <utility>

#include <fmt/format.h>

#include "sim/replay/language/script.hpp"

namespace redoubt {
namespace {

/// Reads the text of each item again, as another game understands it.
template <class T>
Result<> translate(std::vector<T>& items, const GameDefinition& game, const auto& parse) {
    for (T& item : items) {
        const std::string text = to_string(item);
        Result<T> translated = parse(game, Words(text));
        if (!translated)
            return Diagnostic{translated.error().code, fmt::format("'{}' does not fit the changed game: {}",
                                                                   text, translated.error().message)};
        item = *std::move(translated);
    }
    return {};
}

}  // namespace

RunSpec spec_to_verify(Replay recording) {
    RunSpec spec{recording.header, recording.commands};
    spec.header.is_saved_game = false;
    spec.stop = recording.ending ? recording.ending->tick
                                 : std::min(kMaxTick, recording.last_tick + spec.header.checkpoint_every);
    spec.recording = std::make_shared<Replay>(std::move(recording));
    spec.compares_hashes = true;
    return spec;
}

void forget_hashes(RunSpec& spec) {
    if (!std::exchange(spec.compares_hashes, false) || spec.is_truncated()) return;
    const Ending& ending = *spec.recording->ending;
    spec.commands.insert(spec.commands.end(), ending.unplayed.begin(), ending.unplayed.end());
    if (ending.is_game_over()) spec.stop = kMaxTick;
}

Result<> change_game(RunSpec& spec, SharedDefinition game) {
    ReplayHeader& header = spec.header;
    if (!header.game->changed_parts(*game).empty()) forget_hashes(spec);
    REDOUBT_TRY(translate(spec.commands, *game, parse_scheduled_command));
    const auto parse = [](const GameDefinition& other, Words words) {
        return parse_expectation(other, words);
    };
    REDOUBT_TRY(translate(header.expectations, *game, parse));
    if (header.start) {
        REDOUBT_TRY_ASSIGN(header.start->simulation, game->adopt(*header.start->simulation));
    }
    header.game = std::move(game);
    return {};
}

}  // namespace redoubt
