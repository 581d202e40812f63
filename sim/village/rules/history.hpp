#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/memory/tag.hpp"
#include "sim/village/rules/event.hpp"

namespace redoubt {

/// The recent events of a world. It keeps none until someone asks for them.
class History {
public:
    /// Starts keeping events, after those given.
    void keep(std::span<const Event> earlier = {});
    bool is_kept() const { return kept_; }

    void add(const Event& event) {
        if (!kept_) return;
        const memory::Tag tag("events");
        events_.push_back(event);
    }

    /// Oldest first. A step's own come by type and id, and those of that tick's commands after them.
    std::span<const Event> recent() const { return std::span(events_).subspan(oldest_); }

    /// Orders the events of the step that ends, which came in the order of storage, and forgets the old.
    void end_step(Tick tick);

private:
    bool kept_ = false;
    std::vector<Event> events_;
    std::size_t oldest_ = 0;
};

}  // namespace redoubt
