#pragma once

#include <array>
#include <string>

#include <fmt/format.h>

#include "sim/tools/stored_result.hpp"

namespace redoubt::report {

struct Zone {
    std::string_view name;
    double ns;
};
inline constexpr std::array kZones{Zone{"walking", 50e6}, Zone{"firing", 30e6}, Zone{"bullets", 12e6},
                                   Zone{"coins", 8e6}, Zone{"hero", 2e3}};

/// A made-up profile of one play.
struct Made {
    std::string_view zone{};  ///< The one that `factor` is for, or empty for all.
    double factor = 1;
    double machine = 1;  ///< It slows the yardstick as well.
    double spread = 0;
    double waiting = 1;  ///< How much longer the runs of the other zones took than their fastest ticks.
    int searches = 1000;
    std::string_view cpu = "Z80";
    std::string_view id = "aa";
    std::string_view name = "horde";
    std::string_view date{};
    std::string_view host = "runner-1";  ///< The first release stored it.
    int runs = 5;
};

inline StoredResult profile(const Made& made) {
    std::string zones;
    double total_ns = 0;
    double run_ns = 0;
    for (const auto& [name, usual] : kZones) {
        const double ns = usual * made.machine * (made.zone.empty() || made.zone == name ? made.factor : 1);
        const double run = ns * (made.zone == name ? 1 : made.waiting);
        total_ns += ns;
        run_ns += run;
        zones += fmt::format(R"({}{{"name":"{}","calls":650,"self_ns":{},"run_self_ns":[{},{}]}})",
                             zones.empty() ? "" : ",", name, ns, run, run * (1 + made.spread));
    }
    return *StoredResult::of(
        "made",
        fmt::format(
            R"({{"format":"redoubt-result","version":1,"command":"profile","ok":true,"date":"{}","runs":{},
            "machine":{{"cpu":"{}","cores":1,"host":"{}"}},
            "clock":{{"zone_ns":20}},"plays":[{{"id":"{}","name":"{}","tick":650,"yardstick_ns":[{}],"zones":[{}],
            "status":"passed","total_ns":{},"run_ns":[{}],"counters":{{"searches":{}}}}}]}})",
            made.date, made.runs, made.cpu, made.host, made.id, made.name, 2e6 * made.machine, zones,
            total_ns, run_ns, made.searches));
}

}  // namespace redoubt::report
