#pragma once

#include <cstddef>
#include <map>

#include "sim/replay/playthrough.hpp"

namespace redoubt::console {

/// Copies of a play to go back to, within a budget. They lie close together around the latest one added, so
/// that short moves are the quickest, and evenly elsewhere. Unlike a saved game, a copy loses no bug.
class Keyframes {
public:
    static constexpr std::size_t kUsualBudget = std::size_t{512} << 20;

    /// It holds one copy even if that alone is over the budget.
    explicit Keyframes(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

    /// Does nothing if there is one of that tick. A copy takes `simulation_bytes` and its journal.
    void add(const Playthrough& play, std::size_t simulation_bytes);

    /// Forgets those of that tick and after.
    void drop_from(Tick tick) { frames_.erase(frames_.lower_bound(tick), frames_.end()); }

    /// The last one up to that tick, or null.
    const Playthrough* latest(Tick tick) const;

    /// An estimate of the memory that they take.
    std::size_t bytes() const;

private:
    struct Keyframe {
        Playthrough play;
        std::size_t bytes;
    };
    using Frames = std::map<Tick, Keyframe>;

    Frames::iterator least_missed(Tick centre);

    Frames frames_;
    std::size_t budget_bytes_;
};

}  // namespace redoubt::console
