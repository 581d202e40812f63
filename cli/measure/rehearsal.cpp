#include "cli/measure/rehearsal.hpp"

namespace redoubt::cli {

Rehearsal::Rehearsal(const RunSpec& spec, Changes::Outcomes outcomes, Watcher* guest)
    : bare_{{.game = spec.header.game, .seed = spec.header.seed, .start = spec.header.start}},
      changes_(spec, outcomes),
      playback_(spec) {
    playback_.play().watch(changes_);
    playback_.play().watch(*this);
    if (guest) playback_.play().watch(*guest);
    playback_.play_to_end();
    bare_.stop = playback_.play().tick();
}

void Rehearsal::after_command(const Play& play, const Command& command, Refusal /*refusal*/) {
    bare_.commands.push_back({play.tick(), command});
}

}  // namespace redoubt::cli
