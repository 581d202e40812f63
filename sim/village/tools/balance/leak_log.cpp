#include "sim/village/tools/balance/leak_log.hpp"

#include <algorithm>
#include <map>

namespace redoubt::balance {

void LeakLog::look(const World& world, std::span<const Event> events) {
    const Game& game = *world.game;
    if (!game.settings.endless && !game.settings.waves_overlap()) return;

    // An enemy that has come and gone since the last look is of the wave of the latest that split into its
    // kind, or else of the wave that was running.
    std::map<EnemyKindId, std::int64_t> waves_of_splits;
    const auto wave_of = [&](const Event& event) {
        const auto seen =
            std::ranges::lower_bound(waves_of_enemies_, std::pair(event.subject, std::int64_t{0}));
        if (seen != waves_of_enemies_.end() && seen->first == event.subject) return seen->second;
        const auto split = waves_of_splits.find(static_cast<EnemyKindId>(event.kind));
        return split != waves_of_splits.end() ? split->second : wave_;
    };
    waves_.resize(world.globals.wave);
    for (const Event& event : events) {
        if (event.type != EventType::died && event.type != EventType::leaked) continue;
        const EnemyKind& kind = game.enemies[event.kind];
        const std::int64_t wave = wave_of(event);
        if (event.type == EventType::died) {
            if (kind.split) waves_of_splits[kind.split->kind] = wave;
            continue;
        }
        const Hp lost = std::min(home_hp_, kind.damage);
        home_hp_ -= lost;
        ++waves_[wave - 1].leaks;
        waves_[wave - 1].home_hp_lost += lost;
        if (lost > Hp{}) last_costly_wave_ = wave;
    }

    wave_ = world.globals.wave;
    if (!game.settings.waves_overlap()) return;
    waves_of_enemies_.clear();
    world.for_each_enemy([&](const Enemy& enemy) { waves_of_enemies_.emplace_back(enemy.id, enemy.wave); });
    std::ranges::sort(waves_of_enemies_);
}

std::vector<Totals::OfWave> LeakLog::by_wave(const World& world) const {
    if (world.game->settings.endless) return waves_;
    return {world.totals.waves.begin(), world.totals.waves.begin() + world.globals.wave};
}

}  // namespace redoubt::balance
