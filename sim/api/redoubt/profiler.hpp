#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <redoubt/zone.hpp>

namespace redoubt::api {

/// The time spent in one REDOUBT_ZONE, when it is reached through one chain of enclosing zones.
struct ZoneTime {
    std::string path;  ///< From the outermost zone, as in "frame;step;bullets".
    std::int64_t calls = 0;
    double total_ns = 0;
    double self_ns = 0;  ///< The total, less the time in the zones inside it.
};

struct ProfilerOptions {
    bool counters = false;  ///< Whether to sum each REDOUBT_COUNT too. This makes the times longer.
};

/// Times your zones and the library's on the thread that created it, until that thread destroys it or
/// creates another Profiler. To reset the totals, create a new one.
class Profiler {
public:
    explicit Profiler(const ProfilerOptions& options = {});
    Profiler(const Profiler&) = delete;
    Profiler& operator=(const Profiler&) = delete;
    ~Profiler();

    /// The totals up to the latest `redoubt::profile::mark_frame`, with the cost of timing subtracted.
    /// Each zone is listed after the zone that encloses it.
    std::vector<ZoneTime> zones() const;

    /// The total of each counter so far, by name.
    std::map<std::string, std::int64_t> counters() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt::api
