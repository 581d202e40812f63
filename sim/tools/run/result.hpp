#pragma once

#include <optional>
#include <string>

#include "sim/tools/play_result.hpp"

namespace redoubt {

struct RunResult {
    PlayResult play;
    std::optional<std::string> recorded{};  ///< The path of its replay.
    std::optional<double> sim_seconds{};    ///< The time of the stepping loop.

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.play);
        field("recorded", self.recorded, json::kIfAny);
        field("sim_seconds", self.sim_seconds, json::kIfAny);
    }
};

}  // namespace redoubt
