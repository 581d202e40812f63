#include "sim/village/rules/history.hpp"

#include <algorithm>
#include <tuple>

namespace redoubt {

void History::keep(std::span<const Event> earlier) {
    kept_ = true;
    events_.insert(events_.end(), earlier.begin(), earlier.end());
}

void History::end_step(Tick tick) {
    const auto first_from = [&](Tick from) {
        return std::ranges::lower_bound(events_, from, {}, &Event::tick);
    };
    std::ranges::sort(first_from(tick), events_.end(), {}, [](const Event& event) {
        return std::tuple(event.type, event.subject, event.target.x, event.target.y, event.at.x, event.at.y);
    });

    const auto oldest = first_from(tick - kEventMemory + kOneTick);
    oldest_ = static_cast<std::size_t>(oldest - events_.begin());
    if (oldest_ <= events_.size() / 2) return;
    events_.erase(events_.begin(), oldest);
    oldest_ = 0;
}

}  // namespace redoubt
