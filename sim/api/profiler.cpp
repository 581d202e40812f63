#include <redoubt/profiler.hpp>

#include "core/debug/profile/recorder.hpp"
#include "core/debug/profile/summary.hpp"

namespace redoubt::api {

struct Profiler::Parts {
    profile::Summary summary{0, 1};
    profile::Recorder recorder{profile::measure_clock(),
                               [this](const profile::Frame& frame) { summary.add(frame); }};
    profile::Recorder::Scope listening{recorder, profile::Recorder::Wants::zones};
};

Profiler::Profiler() : parts_(std::make_unique<Parts>()) {}
Profiler::~Profiler() = default;

std::vector<ZoneTime> Profiler::zones() const {
    const profile::CallTree& tree = parts_->recorder.tree();
    const std::vector<profile::Totals> totals = parts_->summary.totals(tree);
    std::vector<ZoneTime> zones;
    for (profile::NodeId node = 1; node < totals.size(); ++node) {
        std::string path =
            tree.parent(node) == profile::CallTree::kRoot ? "" : zones[tree.parent(node) - 1].path + ';';
        path += tree.name(node);
        zones.push_back(
            {std::move(path), totals[node].calls.count(), totals[node].total_ns, totals[node].self_ns});
    }
    return zones;
}

}  // namespace redoubt::api
