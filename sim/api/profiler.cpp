#include <optional>
#include <utility>

#include <redoubt/profiler.hpp>

#include "core/debug/profile/recorder.hpp"
#include "core/debug/profile/summary.hpp"

namespace redoubt::api {
namespace {

using Listening = std::optional<profile::Recorder::Scope>;

/// That of the thread's newest Profiler. Scopes must nest, and a game's objects need not.
thread_local Listening* newest_listening = nullptr;

}  // namespace

struct Profiler::Parts {
    profile::Summary summary{0, 1};
    profile::Recorder recorder{profile::measure_clock(),
                               [this](const profile::FrameTimes& frame) { summary.add(frame); }};
    Listening listening;
};

Profiler::Profiler(const ProfilerOptions& options) {
    if (newest_listening != nullptr) std::exchange(newest_listening, nullptr)->reset();
    parts_ = std::make_unique<Parts>();
    using Wants = profile::Recorder::Wants;
    parts_->listening.emplace(parts_->recorder, options.counters ? Wants::both : Wants::zones);
    newest_listening = &parts_->listening;
}

Profiler::~Profiler() {
    if (newest_listening == &parts_->listening) newest_listening = nullptr;
}

std::map<std::string, std::int64_t> Profiler::counters() const {
    const profile::Counts counts = parts_->recorder.counts();
    return {counts.begin(), counts.end()};
}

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
