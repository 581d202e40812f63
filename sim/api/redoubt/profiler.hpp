#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <redoubt/zone.hpp>

namespace redoubt::api {

/// The calls of a REDOUBT_ZONE within certain others.
struct ZoneTime {
    std::string path;  ///< From the outermost zone, as in "frame;step;bullets".
    std::int64_t calls = 0;
    double total_ns = 0;
    double self_ns = 0;
};

struct ProfilerOptions {
    bool counters = false;  ///< Whether to sum each REDOUBT_COUNT too, which adds to the times.
};

/// Times the zones of the thread that made it, yours and the library's, until that thread destroys it or
/// makes another. So to start afresh, make another.
class Profiler {
public:
    explicit Profiler(const ProfilerOptions& options = {});
    Profiler(const Profiler&) = delete;
    Profiler& operator=(const Profiler&) = delete;
    ~Profiler();

    /// The sums up to the latest `redoubt::profile::mark_frame`, with the cost of timing subtracted. Each
    /// zone comes after the one that it lies in.
    std::vector<ZoneTime> zones() const;

    /// The sums so far, by name.
    std::map<std::string, std::int64_t> counters() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt::api
