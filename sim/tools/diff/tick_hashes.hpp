#pragma once

#include <vector>

#include "sim/interface/hash.hpp"

namespace redoubt {

/// The hash of every tick of a play.
struct TickHashes {
    Tick start{};
    std::vector<Hash> hashes{};

    Tick last() const { return start + Tick{std::ssize(hashes) - 1}; }

    bool has(Tick tick, Hash hash) const {
        return tick >= start && tick <= last() && hashes[(tick - start).raw] == hash;
    }
};

}  // namespace redoubt
