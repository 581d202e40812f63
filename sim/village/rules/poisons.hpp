#pragma once

#include <cstdint>
#include <vector>

#include "sim/village/rules/enemies.hpp"

namespace redoubt {

/// The doses of poison at work. Each poisoned enemy has a list of its own, oldest first.
class Poisons {
public:
    bool empty() const { return poisoned_.empty(); }
    bool has(EnemySlot slot) const { return slot < lists_.size() && lists_[slot].size > 0; }

    /// Adds a dose, whose `enemy` and `stack` are not read. The oldest give way, so that `most` are left.
    void add(EnemySlot slot, const Poison& dose, std::int64_t most);

    /// Ends those of an enemy that is gone.
    void clear(EnemySlot slot) {
        while (has(slot)) unlink(lists_[slot], lists_[slot].oldest);
    }

    /// Calls `visit(slot, poison)` for each dose, an enemy's in order. The poison's `enemy` is not set.
    void for_each(auto&& visit) const {
        for (const EnemySlot slot : poisoned_) {
            std::int64_t stack = 0;
            for (Link link = lists_[slot].oldest; link != kEnd; link = doses_[link].newer) {
                const Dose& dose = doses_[link];
                visit(slot,
                      Poison{Id::none, stack++, dose.kind, {dose.per_second}, {dose.from}, {dose.until}});
            }
        }
    }

    /// Removes the doses whose last step is `tick`.
    void expire(Tick tick);

private:
    using Link = std::uint32_t;
    static constexpr Link kEnd = UINT32_MAX;

    struct Dose {
        std::int32_t per_second;
        std::int32_t from;
        std::int32_t until;
        Link newer;
        TowerKindId kind;
    };

    struct List {
        Link oldest = kEnd;
        std::uint16_t size = 0;
        bool is_listed = false;  ///< In `poisoned_`.
    };

    /// Removes the dose that `link` leads to.
    void unlink(List& list, Link& link);

    std::vector<Dose> doses_;
    Link free_ = kEnd;                 ///< The unused doses form a list too.
    std::vector<List> lists_;          ///< By slot.
    std::vector<EnemySlot> poisoned_;  ///< One whose list has become empty stays until `expire`.
};

}  // namespace redoubt
