#include "sim/analysis/repro.hpp"

#include <algorithm>

#include "sim/legacy/format/lines.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/legacy/playback.hpp"
#include "sim/legacy/recorder.hpp"
#include "sim/village/reference/plain_world.hpp"

namespace redoubt {

std::size_t Repro::entries() const {
    std::size_t count = 0;
    for (const Wave& wave : header.game->waves) count += wave.entries.size();
    return count;
}

void Repro::end_at(Tick tick) {
    stop = tick;
    commands.erase(std::ranges::upper_bound(commands, tick, {}, &TimedCommand::tick), commands.end());
}

std::string record(const RunSpec& spec) {
    Playback playback(spec);
    std::string text = playback.play().journal();
    Recorder recorder([&](std::string_view lines) { text += lines; }, {});
    playback.play().watch(recorder);
    playback.play_to_end();
    return text;
}

std::string record_by_plain_model(Repro repro, std::string_view cause) {
    Header& header = repro.header;
    header.snapshot_every = {};
    const Game& game = *header.game;
    State state = header.start ? header.start->state : plain::new_game(game, header.seed);
    Hash input = header.start ? header.start->ledger.input : 0;
    const auto is_running = [&] { return state.globals.outcome == Outcome::running; };

    std::string text = header_line(header);
    auto next = repro.commands.begin();
    for (std::int64_t checkpoints = 0;; plain::step(game, state)) {
        const Tick tick = state.globals.tick;
        for (; next != repro.commands.end() && next->tick == tick && is_running(); ++next) {
            const std::string command = to_string(game, next->command);
            text += command_line(tick, command);
            input = hash_input(input, tick, command);
            plain::apply(game, state, next->command);
        }
        const bool is_last = tick == repro.stop || !is_running();
        if (!is_last && (tick == header.start_tick() || tick % header.checkpoint_every != Tick{})) continue;
        const World world(game, state);
        const StateHash hash = hash_of(world);
        if (is_last && !cause.empty()) text += crash_line(tick, cause);
        text += checkpoint_line(tick, input, hash);
        ++checkpoints;
        if (is_last) return text + end_line(world, hash, checkpoints, {});
    }
}

std::string record_without_playing(const Repro& repro, std::string_view cause) {
    std::string text = header_line(repro.header);
    for (const auto& [tick, command] : repro.commands)
        text += command_line(tick, to_string(*repro.header.game, command));
    return text + crash_line(repro.stop, cause);
}

}  // namespace redoubt
