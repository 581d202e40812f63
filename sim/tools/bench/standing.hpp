#pragma once

#include "sim/tools/bench/result.hpp"

namespace redoubt::measure {

/// How fast one of ours is meant to be.
struct BenchGoal {
    double ratio = 1;                   ///< How many times as fast as the fastest rival.
    std::vector<std::string> rivals{};  ///< Without any, all the peers.
    std::string contender{};            ///< Without one, our fastest.

    static void fields(auto& self, auto&& field) {
        field("ratio", self.ratio);
        field("rivals", self.rivals);
        field("contender", self.contender, json::kIfAny);
    }
};

/// Fills in the `winner`, `lead`, `verdict` and `goal` of a case from its timings, the fastest first.
void judge_case(BenchCase& timed, const std::optional<BenchGoal>& goal, std::span<const BenchTiming> timings);

}  // namespace redoubt::measure
