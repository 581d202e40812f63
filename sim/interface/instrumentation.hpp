#pragma once

#include <string_view>
#include <vector>

#include "core/memory/usage.hpp"
#include "sim/interface/game.hpp"

namespace redoubt {

struct NamedAllocator {
    std::string_view name;
    memory::Usage usage;
};

/// The optional part of a Ruleset that tells `profile` and `memory` more than zones, counters and tags do.
class Instrumentation {
public:
    virtual ~Instrumentation() = default;

    /// The counters that are listed even while they are zero, so that a first rise is seen as one.
    virtual std::vector<std::string_view> counters() const = 0;

    /// The simulation's own allocators as they are now, always in the same order.
    virtual std::vector<NamedAllocator> allocators(const Simulation& simulation) const = 0;

    /// An equal game that shares no memory with this one, so that its size can be measured too.
    virtual SharedDefinition copy(const GameDefinition& game) const = 0;
};

}  // namespace redoubt
