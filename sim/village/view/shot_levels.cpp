#include "sim/village/view/shot_levels.hpp"

#include <cstdlib>
#include <tuple>

namespace redoubt {

ShotLevels::ShotLevels(const Game& game, const State& state, std::span<const Event> events)
    : game_(game), state_(state) {
    if (!game.mechanics.is_extended) return;
    for (std::size_t i = 0; i < game.towers.size(); ++i) {
        const ByLevel<Length>& splash = game.towers[i].bullet.splash;
        varies_[i] = splash != ByLevel<Length>(splash[0]);
    }
    for (const Event& event : events) {
        if (event.type == EventType::upgraded) upgrades_.push_back(event);
        if (event.type == EventType::fired && varies_[event.kind]) shots_.push_back({event, 0});
    }
    for (Shot& shot : shots_) shot.level = level_of_tower(shot.fired);
    std::ranges::sort(shots_, {}, [](const Shot& shot) {
        return std::tuple(shot.fired.at.x, shot.fired.subject, shot.fired.tick);
    });
}

Length ShotLevels::range_of(const Event& fired) const {
    return game_.kind(TowerKindId{fired.kind}).range[level_of_tower(fired)];
}

std::int64_t ShotLevels::level_of_tower(const Event& event) const {
    const Tower* tower = find_by_id(state_.towers, event.subject);
    const bool is_there = tower != nullptr && tower->kind == TowerKindId{event.kind};
    const std::int64_t of_kind = event.kind < state_.upgrades.size() ? state_.upgrades[event.kind].level : 0;
    // A command comes after the step of its tick.
    const std::int64_t since = std::ranges::count_if(upgrades_, [&](const Event& upgrade) {
        return upgrade.tick >= event.tick && upgrade.kind == event.kind &&
               (upgrade.subject == Id::none || upgrade.subject == event.subject);
    });
    return std::max<std::int64_t>((is_there ? tower->level : of_kind) - since, 0);
}

std::int64_t ShotLevels::level_of_strike(const Event& struck) const {
    const TowerKind& kind = game_.kind(TowerKindId{struck.kind});
    std::int64_t level = level_of_tower(struck);
    if (!kind.bullet.travels()) return level;

    const Box near = Box::around(struck.at, std::ranges::max(kind.range) + kTile * 2);
    const auto distance = [&](Point from) { return isqrt(squared_length(struck.at - from)); };
    std::int64_t least_misfit = INT64_MAX;
    const auto first =
        std::ranges::lower_bound(shots_, near.min.x, {}, [](const Shot& shot) { return shot.fired.at.x; });
    for (const auto& [fired, its_level] : std::span(first, shots_.end())) {
        if (fired.at.x > near.max.x) break;
        if (fired.kind != struck.kind || fired.tick >= struck.tick || !near.contains(fired.at)) continue;
        const Length flown = kind.bullet.speed[its_level] * (struck.tick - fired.tick);
        const std::int64_t misfit = std::abs(flown.raw - distance(fired.at)) + distance(fired.target);
        if (misfit >= least_misfit) continue;
        least_misfit = misfit;
        level = its_level;
    }
    return level;
}

}  // namespace redoubt
