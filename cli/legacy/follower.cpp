#include "cli/legacy/follower.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "cli/arguments.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {

std::optional<Point> position_of(const State& state, Id id) {
    if (id == Id::none) return state.hero.at;
    const auto find = [&](const auto& list, auto position) -> std::optional<Point> {
        const auto found =
            std::ranges::lower_bound(list, id, {}, [](const auto& entity) { return entity.id; });
        if (found == list.end() || found->id != id) return std::nullopt;
        return std::invoke(position, *found);
    };
    for (const std::optional<Point> at : {find(state.enemies, &Enemy::at), find(state.towers, &Tower::centre),
                                          find(state.bullets, &Bullet::at), find(state.drops, &Drop::at)}) {
        if (at) return at;
    }
    return std::nullopt;
}

Result<Point> Follower::place_in(const State& state) {
    if (const std::optional<Point> at = position_of(state, id_)) return *at;
    const bool is_gone = id_ <= state.globals.last_id;
    std::optional<Point>& known = is_gone ? sights_->last : sights_->first;
    if (!known) {
        REDOUBT_TRY_ASSIGN(known, scout(is_gone));
    }
    return known.value_or(Point{});
}

Result<Point> Follower::scout(bool wants_last) const {
    const Tick crash = spec_->recording ? spec_->recording->crash_tick.value_or(kNever) : kNever;
    WatchedPlayback playback(*spec_, WatchedPlayback::Pass::scouting);
    const Play& play = playback.play();
    std::optional<Point> seen;
    Tick seen_at;
    for (Tick tick = play.tick(); !play.is_finished() && tick < crash; tick += kOneTick) {
        playback.advance_to(tick);
        if (play.world().globals.last_id < id_) continue;
        const std::optional<Point> at = position_of(state_of(play.world()), id_);
        if (!at) break;
        seen = at;
        seen_at = tick;
        if (!wants_last) break;
    }
    const auto id = static_cast<std::int64_t>(id_);
    if (!seen)
        return usage_error(
            fmt::format("--follow: at no tick of this play does anything have the id {}; '--overlay ids' "
                        "shows those that exist",
                        id));
    kViewLog(log::Level::warning,
             "--follow: {} is {} seen at tick {}, so {} that the camera stays where it is then", id,
             wants_last ? "last" : "first", seen_at.raw, wants_last ? "after" : "before");
    return *seen;
}

}  // namespace redoubt::cli
