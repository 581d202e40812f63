#include "sim/api/motion.hpp"

#include <algorithm>

namespace redoubt::api {

void Motion::remember(const redoubt::World& world) {
    earlier_.assign({{redoubt::Id::none, world.hero.at}});
    const auto note = [&](const auto& thing) { earlier_.push_back({thing.id, thing.at}); };
    world.for_each_enemy(note);
    std::ranges::for_each(world.bullets, note);
    world.drops.for_each(world.tick(), note);
    std::ranges::sort(earlier_, {}, &Place::id);
}

void Motion::put_hero(redoubt::Point at) {
    if (!earlier_.empty()) earlier_.front().at = at;
}

redoubt::Point Motion::place(redoubt::Id id, redoubt::Point at) const {
    const auto found = std::ranges::lower_bound(earlier_, id, {}, &Place::id);
    if (found == earlier_.end() || found->id != id) return at;
    const redoubt::Point way = at - found->at;
    return found->at + redoubt::Point{way.x * part_ / kWholeTick, way.y * part_ / kWholeTick};
}

void Motion::blend(State& state) const {
    const auto move = [&](auto& thing) { thing.at = place(thing.id, thing.at); };
    std::ranges::for_each(state.enemies, move);
    std::ranges::for_each(state.bullets, move);
    std::ranges::for_each(state.drops, move);
    state.hero.at = place(redoubt::Id::none, state.hero.at);
}

}  // namespace redoubt::api
