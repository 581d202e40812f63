#pragma once

#include <cstdint>
#include <vector>

#include "sim/village/rules/world.hpp"

namespace redoubt::api {

/// Tells where things are between two ticks, from where they were before the later one. It only watches.
class Motion {
public:
    static constexpr std::int64_t kWholeTick = 1'000'000'000;

    /// Notes where everything is, just before a step.
    void remember(const redoubt::World& world);

    /// From now on everything is where the world has it.
    void forget() { earlier_.clear(); }

    /// The same for the hero alone, who has jumped.
    void put_hero(redoubt::Point at);

    /// Moves to a moment from 0 to kWholeTick after the one that is remembered.
    void show(std::int64_t part) { part_ = part; }
    std::int64_t part() const { return earlier_.empty() ? kWholeTick : part_; }

    /// Where a thing is shown that is now `at`. The hero's id is none. What is new has not moved yet.
    redoubt::Point place(redoubt::Id id, redoubt::Point at) const;

    /// Puts all that moves there.
    void blend(State& state) const;

private:
    struct Place {
        redoubt::Id id;
        redoubt::Point at;
    };

    std::vector<Place> earlier_;  ///< By id, so the hero is first.
    std::int64_t part_ = 0;
};

}  // namespace redoubt::api
