#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

/// Works out the level of a shot, which its events do not hold, from the tower that fired it.
class ShotLevels {
public:
    /// The events are those that led up to the state, oldest first. The game and the state must outlive it.
    ShotLevels(const Game& game, const State& state, std::span<const Event> events);

    /// The range that the tower of a `fired` event had then.
    Length range_of(const Event& fired) const;

    /// The radius of the splash of a `struck` event, or zero. A bullet is gone by then, so it is taken for
    /// the remembered shot that best fits the time and the place.
    Length splash_of(const Event& struck) const {
        const BulletKind& bullet = game_.kind(TowerKindId{struck.kind}).bullet;
        return bullet.splash[varies_[struck.kind] ? level_of_strike(struck) : 0];
    }

private:
    struct Shot {
        Event fired;
        std::int64_t level;
    };

    /// For an event whose subject is a tower. If that is gone, it is the level of its kind.
    std::int64_t level_of_tower(const Event& event) const;
    std::int64_t level_of_strike(const Event& struck) const;

    const Game& game_;
    const State& state_;
    std::bitset<kMaxKinds> varies_;  ///< By kind: whether its splash depends on its level.
    std::vector<Event> upgrades_;
    std::vector<Shot> shots_;  ///< Of the kinds that vary, from left to right.
};

/// The entity with that id among some that are sorted by it, or null.
template <class Entity>
const Entity* find_by_id(const std::vector<Entity>& entities, Id id) {
    const auto found = std::ranges::lower_bound(entities, id, {}, &Entity::id);
    return found != entities.end() && found->id == id ? &*found : nullptr;
}

}  // namespace redoubt
