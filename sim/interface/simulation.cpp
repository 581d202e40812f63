#include "sim/interface/simulation.hpp"

namespace redoubt {

std::vector<EntityCount> Simulation::entity_counts() const {
    std::vector<EntityCount> counts;
    for (const EntityList& list : state().lists) {
        if (list.has_ids()) counts.push_back({list.name, static_cast<std::int64_t>(list.size())});
    }
    return counts;
}

void Simulation::write_snapshot(json::Writer& out) const { write_json(out, state()); }

std::size_t Simulation::estimated_bytes() const {
    constexpr std::size_t kBytesAtLeast = 64 << 10;
    constexpr std::size_t kBytesPerEntity = 112;
    return kBytesAtLeast + kBytesPerEntity * static_cast<std::size_t>(entity_count());
}

std::int64_t Simulation::entity_count() const {
    std::int64_t total = 0;
    for (const EntityCount& list : entity_counts()) total += list.count;
    return total;
}

}  // namespace redoubt
