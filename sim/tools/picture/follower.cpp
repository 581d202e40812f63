#include "sim/tools/picture/follower.hpp"

#include <utility>

#include <fmt/format.h>

#include "sim/replay/playthrough.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt {

std::optional<Point> position_of(const Graphics& graphics, const Simulation& simulation, std::int64_t id) {
    const std::optional<Box> box = graphics.locate(simulation, id);
    if (!box) return std::nullopt;
    return Point{(box->min.x + box->max.x) / 2, (box->min.y + box->max.y) / 2};
}

Result<Point> Follower::place_in(const Simulation& simulation) const {
    if (const std::optional<Point> at = position_of(*graphics_, simulation, id_)) return *at;
    if (!shared_->first) find_sightings();
    if (!shared_->first || !shared_->last)
        return usage_error(
            fmt::format("--follow: at no tick of this play does anything have the id {}; '--overlay ids' "
                        "shows those that exist",
                        id_));

    const bool is_gone = simulation.tick() > shared_->first->tick;
    Sighting& seen = is_gone ? *shared_->last : *shared_->first;
    if (!std::exchange(seen.is_mentioned, true))
        kViewLog(log::Level::warning,
                 "--follow: {} is {} seen at tick {}, so {} that the camera stays where it is then", id_,
                 is_gone ? "last" : "first", seen.tick.raw, is_gone ? "after" : "before");
    return seen.at;
}

void Follower::find_sightings() const {
    const Tick crash = shared_->spec.crash_tick().value_or(kNever);
    Playthrough play(shared_->spec);
    for (Tick tick = play.tick(); !play.is_finished() && tick < crash; tick += kOneTick) {
        play.advance_to(tick);
        const std::optional<Point> at = position_of(*graphics_, play.simulation(), id_);
        if (!at && shared_->first) return;
        if (at) shared_->last = Sighting{tick, *at};
        if (!shared_->first) shared_->first = shared_->last;
    }
}

}  // namespace redoubt
