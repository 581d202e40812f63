#include "cli/debug/studio.hpp"

#include <fmt/format.h>

#include "cli/legacy/follower.hpp"
#include "cli/legacy/play_result.hpp"
#include "cli/legacy/skins.hpp"
#include "sim/legacy/overlays.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/skin/load.hpp"

namespace redoubt::cli {
namespace {

constexpr DebugDraw::Category kMarks = DebugDraw::kCategories - 1;

/// Time also runs backwards here, so the marks are drawn afresh for each picture.
void draw_marks(DebugDraw& debug, std::span<const Mark> marks, Tick now) {
    debug.turn(kMarks, true);
    for (const Mark& mark : marks) {
        if (!mark.shows_at(now)) continue;
        DebugDraw::Pen pen = debug.pen(kMarks);
        pen.until_cleared();
        pen.in(mark.colour).wide(3).tinted(50).circle(mark.at, kHalfTile);
        if (!mark.label.empty())
            pen.wide(2).tinted(200).text(moved(mark.at, Direction::right, kHalfTile), mark.label);
    }
}

/// In the words that `shot` uses, so that the two draw the same picture.
std::string failure_caption(const Timeline& timeline) {
    if (const std::optional<Failure> failure = timeline.failure()) return describe_failure(*failure);
    if (!timeline.is_before_crash()) return {};
    return fmt::format("crash at tick {}, when this was recorded", timeline.tick().raw + 1);
}

}  // namespace

View Lens::view_of(const State& state) const {
    View seen = view;
    if (const std::optional<Point> at = followed ? position_of(state, *followed) : std::nullopt)
        seen.centre = at;
    return seen;
}

const Image& Studio::draw(const Timeline& timeline, const Lens& lens) {
    const Game& game = *timeline.header().game;
    if (!renderer_) {
        renderer_.emplace(game, load_skin(game, skin_));
        mention_warnings(skin_);
    }
    const State state = state_of(timeline.world());
    const View view = lens.view_of(state);
    DebugDraw debug;
    draw_marks(debug, lens.marks, timeline.tick());
    if (lens.overlays != 0) {
        Play play(timeline.saved_game());
        play.keep_events();
        show_overlays(debug, lens.overlays);
        draw_play_overlays(debug, {play, state, failure_caption(timeline)}, camera_for(game.map, view));
    }
    kViewLog(log::Level::info, "drew tick {} at {} x {}", timeline.tick().raw, view.size.width,
             view.size.height);
    return renderer_->draw(state, timeline.world().history.recent(), view, &debug);
}

}  // namespace redoubt::cli
