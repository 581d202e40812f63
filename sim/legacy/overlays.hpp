#pragma once

#include "sim/legacy/play.hpp"
#include "sim/village/overlay/overlays.hpp"

namespace redoubt::inline legacy {

struct PlaySubject {
    const Play& play;
    const State& state;
    std::string failure{};
};

inline void draw_play_overlays(DebugDraw& debug, const PlaySubject& subject, const Camera& camera) {
    std::vector<GivenCommand> recent;
    for (const Given& given : subject.play.recent_commands())
        recent.push_back({given.tick, given.text, given.refusal});
    draw_overlays(
        debug, {subject.play.world(), subject.state, recent, subject.play.ledger().refused, subject.failure},
        camera);
}

}  // namespace redoubt::inline legacy
