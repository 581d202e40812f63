#include "cli/legacy/easel.hpp"

#include "cli/legacy/play_result.hpp"
#include "core/memory/tag.hpp"
#include "sim/legacy/overlays.hpp"

namespace redoubt::cli {

Easel::Easel(const Game& game, Skin skin, const Framing& framing)
    : framing_(framing), renderer_(game, std::move(skin)) {
    show_overlays(debug_, framing.overlays);
}

Result<const Image*> Easel::draw(const Playback& playback) {
    const memory::Tag tag("renderer");
    const Play& play = playback.play();
    const State state = state_of(play.world());
    View view = framing_.view;
    if (framing_.follower) {
        REDOUBT_TRY_ASSIGN(view.centre, framing_.follower->place_in(state));
    }
    draw_play_overlays(debug_, {play, state, describe_failure(playback)},
                       camera_for(play.header().game->map, view));
    return &renderer_.draw(state, play.world().history.recent(), view, &debug_);
}

}  // namespace redoubt::cli
