#include "sim/village/rules/poisons.hpp"

#include <utility>

#include "core/memory/tag.hpp"

namespace redoubt {

void Poisons::add(EnemySlot slot, const Poison& dose, std::int64_t most) {
    const memory::Tag tag("poisons");
    if (slot >= lists_.size()) lists_.resize(slot + 1);
    List& list = lists_[slot];
    while (std::cmp_greater_equal(list.size, most)) unlink(list, list.oldest);
    if (!std::exchange(list.is_listed, true)) poisoned_.push_back(slot);

    if (free_ == kEnd) {
        free_ = static_cast<Link>(doses_.size());
        doses_.emplace_back().newer = kEnd;
    }
    Link* last = &list.oldest;
    while (*last != kEnd) last = &doses_[*last].newer;
    *last = std::exchange(free_, doses_[free_].newer);
    doses_[*last] = {static_cast<std::int32_t>(dose.per_second.raw), narrow(dose.from), narrow(dose.until),
                     kEnd, dose.kind};
    ++list.size;
}

void Poisons::expire(Tick tick) {
    std::erase_if(poisoned_, [&](EnemySlot slot) {
        List& list = lists_[slot];
        for (Link* link = &list.oldest; *link != kEnd;) {
            if (doses_[*link].until == narrow(tick))
                unlink(list, *link);
            else
                link = &doses_[*link].newer;
        }
        list.is_listed = list.size > 0;
        return !list.is_listed;
    });
}

void Poisons::unlink(List& list, Link& link) {
    const Link removed = link;
    link = std::exchange(doses_[removed].newer, free_);
    free_ = removed;
    --list.size;
}

}  // namespace redoubt
