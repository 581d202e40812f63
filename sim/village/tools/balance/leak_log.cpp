#include "sim/village/tools/balance/leak_log.hpp"

#include <algorithm>

namespace redoubt::balance {

void LeakLog::look(const World& world, std::span<const Event> events) {
    const Game& game = *world.game;
    if (!game.settings.endless && !game.settings.waves_overlap()) return;

    waves_.resize(world.globals.wave);
    for (const Event& event : events) {
        if (event.type != EventType::leaked) continue;
        const Hp lost = std::min(home_hp_, game.enemies[event.kind].damage);
        home_hp_ -= lost;
        ++waves_[event.wave - 1].leaks;
        waves_[event.wave - 1].home_hp_lost += lost;
        if (lost > Hp{}) last_costly_wave_ = event.wave;
    }
}

std::vector<Totals::OfWave> LeakLog::by_wave(const World& world) const {
    if (world.game->settings.endless) return waves_;
    return {world.totals.waves.begin(), world.totals.waves.begin() + world.globals.wave};
}

}  // namespace redoubt::balance
