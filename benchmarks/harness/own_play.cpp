#include "benchmarks/harness/own_play.hpp"

#include <stdexcept>

#include "sim/legacy/playback.hpp"

namespace redoubt::bench {

RunSpec own_plan(const std::string& replay) {
    Result<Recording> recording = read_recording(replay, OtherRules::refuse);
    if (!recording) throw std::runtime_error(replay + ": " + recording.error().message);
    RunSpec spec = plan_to_verify(*std::move(recording));
    spec.compares_hashes = false;
    return spec;
}

void for_each_tick(const RunSpec& spec, const std::function<void(const World&)>& look) {
    Playback playback(spec);
    for (Tick tick = spec.header.start_tick(); !playback.play().is_finished(); tick += kOneTick) {
        playback.advance_to(tick);
        look(playback.play().world());
    }
}

}  // namespace redoubt::bench
