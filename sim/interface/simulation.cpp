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

std::int64_t Simulation::entity_count() const {
    std::int64_t total = 0;
    for (const EntityCount& list : entity_counts()) total += list.count;
    return total;
}

}  // namespace redoubt
