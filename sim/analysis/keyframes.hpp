#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "sim/village/rules/world.hpp"

namespace redoubt {

/// All of a play that changes from tick to tick. It is a copy of the world as stored, so that even a bug that
/// a saved game would lose comes back with it.
struct Frame {
    World world;
    std::size_t given = 0;  ///< How many commands led up to it.
    std::int64_t refused = 0;
    std::int64_t cheats = 0;
    std::size_t most_entities = 0;  ///< So far. A world keeps the room that it once needed.
};

/// Frames to go back to, within a budget. They lie close together around the latest one added, so that short
/// moves are the quickest, and evenly elsewhere.
class Keyframes {
public:
    static constexpr std::size_t kUsualBudget = std::size_t{512} << 20;

    /// It holds one frame even if that alone is over the budget.
    explicit Keyframes(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

    /// Does nothing if there is one of that tick.
    void add(const Frame& frame);

    /// Forgets those of that tick and after.
    void drop_from(Tick tick);

    /// The last one up to that tick, or null.
    const Frame* latest(Tick tick) const;

    /// An estimate from above of the memory that they take.
    std::size_t bytes() const { return bytes_; }

private:
    using Frames = std::map<Tick, Frame>;

    Frames::iterator least_missed(Tick centre);
    Frames::iterator drop(Frames::iterator frame);

    Frames frames_;
    std::size_t budget_bytes_;
    std::size_t bytes_ = 0;
};

}  // namespace redoubt
